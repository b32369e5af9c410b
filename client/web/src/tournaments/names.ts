/** The names in a typed or pasted list. No name holds a space or any of these marks. */
export const namesIn = (text: string): string[] => [...new Set(text.split(/[\s,;，；、]+/).filter(Boolean))];

const plain = (text: string) => text.normalize("NFKC").trim().toLowerCase();

export const nameHas = (name: string | null, typed: string) =>
  name !== null && plain(name).includes(plain(typed));
