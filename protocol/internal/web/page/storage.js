// The browser's storage. What it has no room for stays in memory, under a warning, and is tried again.

import { byId } from './dom.js';

export const prefix = 'cubist.v1.';

/** @type {Map<string, string>} */
const unwritten = new Map();

/** A browser may deny storage altogether. @type {<T>(action: () => T) => T | undefined} */
function ifAllowed(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function flush() {
  for (const [key, text] of unwritten) ifAllowed(() => (localStorage.setItem(prefix + key, text), unwritten.delete(key)));
  byId('storage-full').hidden = !unwritten.size;
}

/** @param {string} key */
export const readText = (key) => unwritten.get(key) ?? ifAllowed(() => localStorage.getItem(prefix + key)) ?? undefined;

/** Returns undefined for what is missing or is not JSON. @type {(key: string) => any} */
export const read = (key) => ifAllowed(() => JSON.parse(readText(key) ?? ''));

/** @type {(key: string, text: string) => void} */
export function writeText(key, text) {
  unwritten.set(key, text);
  flush();
}

/** @type {(key: string, value: object) => void} */
export const write = (key, value) => writeText(key, JSON.stringify(value));

/** @param {string} key */
export function remove(key) {
  unwritten.delete(key);
  ifAllowed(() => localStorage.removeItem(prefix + key));
  flush();
}

/** @param {string} start */
export function keysFrom(start) {
  const stored = (ifAllowed(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  return [...new Set([...stored, ...unwritten.keys()])].filter((key) => key.startsWith(start));
}

/** Reads what only this tab keeps. @param {string} key */
export const readForTab = (key) => ifAllowed(() => sessionStorage.getItem(prefix + key)) ?? undefined;

/** @type {(key: string, text: string) => void} */
export const writeForTab = (key, text) => ifAllowed(() => sessionStorage.setItem(prefix + key, text));

/** @param {string} key */
export const removeForTab = (key) => ifAllowed(() => sessionStorage.removeItem(prefix + key));

/** Returns undefined for what is missing or is not JSON. @type {(key: string) => any} */
export const parseForTab = (key) => ifAllowed(() => JSON.parse(readForTab(key) ?? ''));

/** @param {string} start */
export const keysForTab = (start) => (ifAllowed(() => Object.keys(sessionStorage)) ?? []).filter((key) => key.startsWith(prefix + start)).map((key) => key.slice(prefix.length));
