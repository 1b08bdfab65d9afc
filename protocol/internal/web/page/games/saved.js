// The games that this browser keeps, one to an entry, so that a damaged one costs no other.

/** @import {Game} from '../types.js' */
import * as storage from '../storage.js';
import { copyOf } from './game.js';
import { descendsFrom, nextRevision } from './revisions.js';
import { isPlace } from './tree.js';

/** @param {string} id */
export const gameKey = (id) => `game.${id}`;

/** @type {(value: any, isItem: (item: any) => boolean) => boolean} */
const isList = (value, isItem) => Array.isArray(value) && value.every(isItem);

/** @param {any} value */
const isText = (value) => typeof value === 'string';

/** @type {(line: any) => boolean} */
const isLine = (line) => isList(line?.plies, isPly) && isList(line.comments ?? [], isText) && isList(line.continuations ?? [], isBranch);

/** @param {any} line */
const isBranch = (line) => isLine(line) && line.plies.length > 0;

/** @param {any} ply */
const isPly = (ply) =>
  isText(ply?.uci) && isText(ply.san) && isList(ply.glyphs ?? [], Number.isInteger) && isList(ply.comments ?? [], isText) && isList(ply.variations ?? [], isBranch);

/** @param {any} record */
const isRecord = (record) =>
  isText(record?.start?.fen) && isText(record.start.variant) && isText(record.result) && isList(record.tags, (tag) => isList(tag, isText)) && isLine(record.line);

/** Fills in what the first release did not store, which called a match a contest. @type {(stored: any) => Game} */
function upgrade({ contest, ...game }) {
  if (contest) {
    const { increment, ...match } = contest;
    game.match = { ...match, increments: [increment, increment] };
  }
  return { played: Boolean(game.match) || game.record.result !== '*', revision: 0, updated: parseInt(game.id) || 0, flipped: false, ...game };
}

/** Returns undefined if the text is not a game. @type {(text?: string) => Game | undefined} */
function parse(text = '') {
  try {
    const game = upgrade(JSON.parse(text));
    const { match, review, record } = game;
    if (!isText(game.id) || !isRecord(record) || (match && ![match.engines, match.increments, match.clocks ?? []].every(Array.isArray))) return undefined;
    if (review && ![review.prospects, review.grades, review.accuracy].every((list) => isList(list, Number.isFinite))) delete game.review;
    if (!isList(game.changes ?? [], isText)) delete game.changes;
    if (!Array.isArray(game.cursor) || !isPlace(record.line, game.cursor)) game.cursor = [record.line.plies.length];
    return game;
  } catch {
    return undefined;
  }
}

/** The ids of the games that this tab has seen in the storage, so that it can tell one that has been removed from a new one. @type {Set<string>} */
const seen = new Set();

/** Returns a game as any tab last saved it. @param {string} id */
export function loadShared(id) {
  const game = parse(storage.readText(gameKey(id)));
  if (game) seen.add(id);
  return game;
}

const drafts = () => storage.keysForTab('draft').map((key) => parse(storage.readForTab(key)));

/** @param {string} id */
export const load = (id) => loadShared(id) ?? drafts().find((draft) => draft?.id === id);

/** A draft is a game just set up, or one of a collection that has only been looked at. It is not listed. @param {Game} game */
const isDraft = (game) => game.revision === 0 && Boolean(game.collection || (game.match && !game.record.line.plies.length));

/** @param {Game} game */
export const isRemoved = (game) => !isDraft(game) && seen.has(game.id) && storage.readText(gameKey(game.id)) === undefined;

/** What this tab last stored. A large game is slow to parse at every step. @type {{text: string, version: Game} | undefined} */
let lastWritten;

/** Reports whether the stored game has a change that this version lacks. @param {Game} game */
export function isBehind(game) {
  const stored = storage.readText(gameKey(game.id)) === lastWritten?.text ? lastWritten?.version : loadShared(game.id);
  return Boolean(stored && !descendsFrom(game, stored));
}

/** Saves the place, the view and the clocks. It never replaces a change that it has not seen, nor brings back a game that was removed. @param {Game} game */
export function remember(game) {
  if (isDraft(game)) storage.writeForTab(`draft.${game.collection ? 'member' : 'match'}.${game.record.start.variant}`, JSON.stringify(game));
  else if (!isRemoved(game) && !isBehind(game)) write(game);
}

/** @param {Game} game */
function write(game) {
  seen.add(game.id);
  lastWritten = { text: JSON.stringify(game), version: { ...game } };
  storage.writeText(gameKey(game.id), lastWritten.text);
}

/** Saves a change to the record or the review. If another tab got there first, it saves a copy. @type {(game: Game) => Game} */
export function saveChange(game) {
  const saved = isBehind(game) ? copyOf(game) : game;
  write(Object.assign(saved, nextRevision(saved)));
  return saved;
}

/** Removes a game, and returns a function that undoes that. If the game has come back without some of its moves, they are kept in a copy. @param {string} id */
export function removeGame(id) {
  const removed = loadShared(id);
  storage.remove(gameKey(id));
  return () => {
    const since = loadShared(id);
    if (removed && !since) write(removed);
    else if (removed && since && !descendsFrom(since, removed)) write(copyOf(removed));
  };
}

/** Notes which game a reload, a new tab, or the tab of its variant opens. @param {Game} game */
export function setCurrent(game) {
  storage.writeForTab('current', game.id);
  storage.writeForTab(`current.${game.record.start.variant}`, game.id);
  if (!isDraft(game)) storage.writeText('current', game.id);
}

export const loadCurrent = () => load(storage.readForTab('current') ?? storage.readText('current') ?? '');

/** Returns the game of a variant that this tab last had open, or else the latest that is kept. @param {string} variant */
export const loadLatest = (variant) =>
  load(storage.readForTab(`current.${variant}`) ?? '') ?? savedGames().games.find((game) => game.record.start.variant === variant);

/** Returns the games, the latest first, and the keys of the entries that cannot be read. */
export function savedGames() {
  const entries = storage.keysFrom(gameKey('')).map((key) => ({ key, game: loadShared(key.slice(gameKey('').length)) }));
  return {
    games: entries.flatMap(({ game }) => game ?? []).sort((a, b) => b.updated - a.updated),
    damaged: entries.filter(({ game }) => !game).map(({ key }) => key),
  };
}
