/** A ref that keeps an element's height in a CSS variable, for what must leave room for it. */
export const shareHeightAs = (variable: string) => (element: HTMLElement | null) => {
  if (!element) return;
  const share = () => document.body.style.setProperty(variable, `${element.offsetHeight}px`);
  new ResizeObserver(share).observe(element);
};
