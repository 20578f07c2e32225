const KEY = "assay-token";

export function storedToken(): string | null {
  return sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
}

/** It lasts as long as the tab, unless the user asks for more. */
export function storeToken(token: string | null, { remember = false } = {}): void {
  for (const storage of [sessionStorage, localStorage]) storage.removeItem(KEY);
  if (token) (remember ? localStorage : sessionStorage).setItem(KEY, token);
}
