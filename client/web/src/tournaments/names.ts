/** The names in a typed or pasted list. No name holds a space or any of these marks. */
export const namesIn = (text: string): string[] => [...new Set(text.split(/[\s,;，；、]+/).filter(Boolean))];
