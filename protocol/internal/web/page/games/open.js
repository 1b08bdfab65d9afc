// Opening games: pasted, from a file, or from those that the browser keeps.

/** @import {App} from '../app.js' */
/** @import {Cursor, Game, Source} from '../types.js' */
/** @import {Contents} from './collection.js' */
import { call } from '../api.js';
import { attempt, button, byId, dialog, field, notify, onClick, plural } from '../dom.js';
import { sentence } from '../words.js';
import { collectionKey, isInCollection, openCollection, saveCollection, savedCollections } from './collection.js';
import { newGame } from './game.js';
import { damagedRow, describeCollection, describeGame, noteReturn, removable, removeEntry, row } from './listing.js';
import { gameKey, load, loadShared, removeGame, savedGames } from './saved.js';
import { isPlace } from './tree.js';

/** A message may hold 1 MiB, and a file grows by a third on its way. */
const maxFileBytes = 750_000;

/** @type {(app: App, game: Game) => Promise<void>} */
function open(app, game) {
  dialog('open-dialog').close();
  return app.open(game.id === app.game.id && !app.learning ? app.game : (load(game.id) ?? game));
}

/** @type {(heading: string, rows: HTMLElement[], problems: string[]) => void} */
function showList(heading, rows, problems) {
  byId('list-heading').textContent = heading;
  byId('list-heading').hidden = !rows.length;
  byId('game-list').replaceChildren(...rows);
  byId('open-problems').textContent = problems.map(sentence).join('\n');
  byId('open-offers').replaceChildren();
  if (!dialog('open-dialog').open) dialog('open-dialog').showModal();
}

/** @type {(app: App, id: string) => Promise<void>} */
async function listCollection(app, id) {
  const { games, problems } = await openCollection(id);
  const rows = games.map((game) => row(describeGame(game, app.variants, false), () => open(app, game), game.id === app.game.id));
  showList(games.length > 1 ? `Choose one of ${games.length} games` : 'One game could be read', rows, problems);
  byId('game-list').querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' });
}

/** @type {(app: App, problems?: string[]) => void} */
function listSaved(app, problems = []) {
  const [kept, files] = [savedGames(), savedCollections()];
  const rows = [
    ...kept.games.map((game) => {
      const current = game.id === app.game.id;
      const item = row(describeGame(game, app.variants, true), () => open(app, game), current);
      return { updated: game.updated, item: current ? item : removable(item, gameKey(game.id), () => removeGame(game.id)) };
    }),
    ...files.collections.map((file) => ({ updated: file.updated, item: removable(row(describeCollection(file), () => listCollection(app, file.id)), collectionKey(file.id)) })),
  ].sort((a, b) => b.updated - a.updated);
  const damaged = [...kept.damaged, ...files.damaged];
  const warning = damaged.length ? [`${plural(damaged.length, 'stored game')} cannot be read. The others are listed.`] : [];
  showList('Kept in this browser', [...rows.map(({ item }) => item), ...damaged.map((key) => removable(damagedRow(key), key))], [...problems, ...warning]);
}

/**
 * Returns a sentence on the variant that was assumed, if the text could be of another, and a way to read it as each of those.
 * @type {(app: App, contents: Contents, readAs: (variant: string) => Promise<void>) => [string[], Record<string, () => unknown>]}
 */
function otherReadings(app, { assumed }, readAs) {
  if (!assumed?.others.length) return [[], {}];
  const titleOf = (/** @type {string} */ variant) => app.variants.find(({ name }) => name === variant)?.title;
  const offers = assumed.others.map((variant) => [`Read it as ${titleOf(variant)}`, () => readAs(variant)]);
  return [[`This does not say which game it is, so it was read as ${titleOf(assumed.variant)}.`], Object.fromEntries(offers)];
}

/**
 * Opens PGN, EPD or a FEN. What names no variant is taken for the one on the board.
 * @type {(app: App, input: ({text: string} | {file: string}) & Partial<Source>, name: string, view?: {cursor: Cursor, flipped: boolean}) => Promise<void>}
 */
export async function openText(app, input, name, view) {
  const source = { variant: app.position.start.variant, ...input };
  /** @type {Contents} */
  const contents = await call('read', source).catch((error) => ({ games: [], problems: [error.message] }));
  const { games, unread, problems } = contents;
  if (!games.length) return listSaved(app, problems.length ? problems : ['There is no game or position in that.']);
  field('pasted').value = '';
  const readAs = (/** @type {string} */ variant) => openText(app, { ...source, variant, chosen: true }, name, view);
  if (games.length + unread.length > 1) {
    const id = saveCollection(name, source, contents);
    await listCollection(app, id);
    const [note, offers] = otherReadings(app, contents, (variant) => (removeEntry(collectionKey(id)), readAs(variant)));
    return byId('open-offers').append(...note, ...Object.entries(offers).map(([label, action]) => button(action, { class: 'offer' }, label)));
  }
  const game = { ...newGame(games[0]), ...(view && isPlace(games[0].line, view.cursor) ? view : {}) };
  await open(app, game);
  const [note, offers] = otherReadings(app, contents, async (variant) => {
    await readAs(variant);
    if (app.game.id !== game.id && loadShared(game.id)?.revision === 0) removeGame(game.id);
  });
  notify([...note, ...problems.map(sentence)].join(' '), offers);
}

/** @param {App} app */
export function offerOpen(app) {
  onClick('open', () => listSaved(app));
  addEventListener('storage', noteReturn);
  field('file').addEventListener('change', () => attempt(async () => {
    const file = field('file').files?.[0];
    if (!file) return;
    const bytes = file.size <= maxFileBytes && new Uint8Array(await file.arrayBuffer());
    field('file').value = '';
    if (!bytes) return listSaved(app, ['That file is too big for the page, which takes 750 kB. cubist convert takes any size.']);
    await openText(app, { file: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join('')) }, file.name);
  }));

  app.watch(() => {
    const place = app.mode === 'analyse' && isInCollection(app.game) ? app.game.collection : undefined;
    byId('collection').hidden = !place;
    if (!place) return;
    byId('collection-list').textContent = `Game ${place.index + 1} of ${place.size}`;
    field('previous-game').disabled = place.index === 0;
    field('next-game').disabled = place.index === place.size - 1;
  });
  onClick('collection-list', () => listCollection(app, app.game.collection?.id ?? ''));
  for (const [id, by] of Object.entries({ 'previous-game': -1, 'next-game': 1 })) {
    onClick(id, async () => {
      const place = app.game.collection;
      if (place) await open(app, (await openCollection(place.id)).games[place.index + by]);
    });
  }
}
