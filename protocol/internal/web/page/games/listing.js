// The rows of the lists of games.

/** @import {Collection, Game, Variant} from '../types.js' */
import { button, html, plural } from '../dom.js';
import * as storage from '../storage.js';
import { playerName, tagOf } from './game.js';

const shownPlies = 8;

/** @param {number} time */
const dateText = (time) => new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** Returns a title and lines of detail. A game that is kept is dated by its last change. @type {(game: Game, variants: Variant[], kept: boolean) => string[]} */
export function describeGame({ record: { tags, start, line, result }, updated, played, original }, variants, kept) {
  const named = played || tagOf(tags, 'White');
  const title = named ? `${playerName(tags, 0)} – ${playerName(tags, 1)}${original ? ' (copy)' : ''}` : 'Analysis';
  const when = kept ? [dateText(updated)] : [tagOf(tags, 'Event'), tagOf(tags, 'Date')?.replaceAll('.??', '')];
  const facts = [variants.find(({ name }) => name === start.variant)?.title, plural(Math.ceil(line.plies.length / 2), 'move'), ...when];
  const opening = line.plies.slice(0, shownPlies).map((ply) => ply.san).join(' ');
  return [result === '*' ? title : `${title} · ${result.replaceAll('1/2', '½')}`, facts.filter(Boolean).join(' · '), opening || start.fen];
}

/** @param {Collection} collection */
export const describeCollection = ({ name, size, updated }) => [name, `${plural(size, 'game')} · ${dateText(updated)}`];

/** @type {(description: string[], open: () => unknown, current?: boolean) => HTMLElement} */
export const row = ([title, ...details], open, current = false) =>
  html('li', {}, button(open, { class: 'entry', 'aria-current': String(current) }, html('b', {}, title), ...details.map((text) => html('small', {}, text))));

/** Removes an entry that no tab changes, and returns a function that undoes that. @param {string} key */
export function removeEntry(key) {
  const text = storage.readText(key);
  storage.remove(key);
  return () => text === undefined || storage.readText(key) !== undefined || storage.writeText(key, text);
}

/**
 * Gives a row a button that removes its entry. The row keeps its place and size, with Undo at its other
 * end, so a second click neither removes the next entry nor brings this one back.
 * @type {(item: HTMLElement, key: string, remove?: () => () => unknown) => HTMLElement}
 */
export function removable(item, key, remove = () => removeEntry(key)) {
  const title = item.querySelector('b')?.textContent;
  item.append(button(() => {
    const children = [...item.children];
    const restore = remove();
    const undo = button(() => (restore(), item.replaceChildren(...children)), { class: 'undo' }, 'Undo');
    item.style.minHeight = `${item.offsetHeight}px`;
    item.replaceChildren(undo, html('small', { 'data-removed': storage.prefix + key }, `Removed ${title}`));
    undo.focus();
  }, { class: 'remove', 'aria-label': `Remove ${title}` }, '✕'));
  return item;
}

/** Says so in the row of a removed game, if another tab brings that back. @param {StorageEvent} event */
export function noteReturn({ key, newValue }) {
  for (const note of document.querySelectorAll('[data-removed]')) {
    if (newValue && note.getAttribute('data-removed') === key) note.textContent = 'It is kept again, because it has changed in another tab.';
  }
}

/** A damaged entry can be saved as it is, for its moves to be picked out. @param {string} key */
export const damagedRow = (key) => row(['A damaged entry', 'It cannot be opened. Click to save its text.'], () => {
  const href = URL.createObjectURL(new Blob([storage.readText(key) ?? '']));
  html('a', { href, download: `${key}.txt` }).click();
});
