// Files of several games. A file is stored once, as it came; a game of it is stored only when it is analysed.

/** @import {Collection, Game, GameRecord, Source} from '../types.js' */
import { call } from '../api.js';
import * as storage from '../storage.js';
import { newGame, newId } from './game.js';
import { loadShared } from './saved.js';

/** @typedef {{games: GameRecord[], unread: object[], problems: string[], assumed?: {variant: string, others: string[]}}} Contents */

/** @param {string} id */
export const collectionKey = (id) => `collection.${id}`;

/** The collection last read. @type {{id: string, contents: Contents} | undefined} */
let cached;

/** @type {(name: string, source: Source, contents: Contents) => string} */
export function saveCollection(name, source, contents) {
  /** @type {Collection} */
  const collection = { id: newId(), name, size: contents.games.length, updated: Date.now(), source };
  storage.write(collectionKey(collection.id), collection);
  cached = { id: collection.id, contents };
  return collection.id;
}

/** Returns the collections, and the keys of the entries that cannot be read. */
export function savedCollections() {
  const entries = storage.keysFrom(collectionKey('')).map((key) => ({ key, value: storage.read(key) }));
  /** @type {Collection[]} */
  const collections = entries.filter(({ value }) => value?.source && value.id).map(({ value }) => value);
  return { collections, damaged: entries.filter(({ value }) => !collections.includes(value)).map(({ key }) => key) };
}

/** @param {Game} game */
export const isInCollection = ({ collection }) => Boolean(collection && (cached?.id === collection.id || storage.readText(collectionKey(collection.id))));

/** Returns a collection's games, each with any analysis that it has been given. @type {(id: string) => Promise<Omit<Contents, "games"> & {games: Game[]}>} */
export async function openCollection(id) {
  if (cached?.id !== id) {
    const source = storage.read(collectionKey(id))?.source;
    if (!source) throw new Error('That collection is no longer kept in this browser.');
    cached = { id, contents: await call('read', source) };
  }
  const { games } = cached.contents;
  return {
    ...cached.contents,
    games: games.map((record, index) =>
      loadShared(`${id}.${index}`) ?? { ...newGame(structuredClone(record)), id: `${id}.${index}`, collection: { id, index, size: games.length } }),
  };
}
