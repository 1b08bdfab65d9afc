// Games out, as FEN, PGN or a link, and links in.

/** @import {App} from '../app.js' */
/** @import {Game, GameRecord} from '../types.js' */
import { annotated } from '../analyse/annotate.js';
import { call } from '../api.js';
import { attempt, byId, dialog, field, onClick } from '../dom.js';
import { startGame } from '../play/newgame.js';
import { isInCollection, openCollection } from './collection.js';
import { requestFor } from './game.js';
import { openText } from './open.js';
import { find, merged } from './tree.js';

/** Browsers take longer addresses than this, but little else does. */
const maxLinkLength = 100_000;

/** PGN has no moves after the result, so analysis from the end is a variation that repeats the last move. @type {(game: Game) => GameRecord} */
function exported({ record, review }) {
  const { line: { continuations, ...line }, ...rest } = annotated(record, review);
  const last = line.plies.at(-1);
  if (continuations?.length) {
    if (last) (last.variations ??= []).push({ plies: [{ uci: last.uci, san: last.san }, ...merged(continuations)] });
    else line.plies = merged(continuations);
  }
  return { ...rest, line };
}

/** @param {string} pgn */
function showPGN(pgn) {
  field('pgn-out').value = pgn;
  URL.revokeObjectURL(byId('download').getAttribute('href') ?? '');
  byId('download').setAttribute('href', URL.createObjectURL(new Blob([pgn], { type: 'application/x-chess-pgn' })));
}

/** @param {App} app */
export function offerShare(app) {
  let texts = { game: '', all: '' };
  const showChosen = () => showPGN(field('share-all').checked ? texts.all : texts.game);

  onClick('share', async () => {
    const { game, position } = app;
    const record = exported(game);
    const { pgn } = await call('write', record);
    const collection = game.collection && isInCollection(game) ? await openCollection(game.collection.id) : undefined;
    const games = collection?.games.map((member) => (member.id === game.id ? record : exported(member)));
    texts = { game: pgn, all: games ? (await call('write-collection', { games })).pgn : '' };
    byId('share-scope').hidden = !collection;
    byId('share-count').textContent = `All ${collection?.games.length} games of the file`;
    byId('share-problems').textContent = collection?.problems.length ? `When the file was read:\n${collection.problems.slice(0, 3).join('\n')}` : '';
    field('share-all').checked = Boolean(collection);
    showChosen();

    const at = find(record.line, requestFor(game).moves)?.join('.') ?? '';
    const link = `${location.origin}${location.pathname}#${new URLSearchParams({ pgn, at, ...(game.flipped ? { flipped: '' } : {}) })}`;
    field('link-out').value = link.length <= maxLinkLength ? link : '';
    field('fen-out').value = position.fen;
    dialog('share-dialog').showModal();
  });
  field('share-all').addEventListener('change', showChosen);
  for (const id of ['fen-out', 'pgn-out', 'link-out']) field(id).addEventListener('focus', () => field(id).select());
}

/** @type {(app: App, link: URLSearchParams) => Promise<void>} */
async function openLink(app, link) {
  const text = link.get('pgn') ?? link.get('fen');
  const variant = link.get('play');
  if (text) await openText(app, { text }, 'Linked games', { cursor: (link.get('at') || 'end').split('.').map(Number), flipped: link.has('flipped') });
  if (link.has('file')) {
    const { name, ...source } = await call('file');
    await openText(app, source, name);
  }
  if (!variant) return;
  await app.open(await startGame({ variant, fen: '', board: link.get('board') ?? '', chess960: link.has('chess960'), forced_jumps: link.has('forced_jumps') }));
}

/** A link stays in the address until it has opened, so that a reload neither loses it nor opens it twice. @param {App} app */
export function followLinks(app) {
  async function follow() {
    const { hash } = location;
    await attempt(() => openLink(app, new URLSearchParams(hash.slice(1))));
    if (location.hash === hash) history.replaceState(null, '', location.pathname + location.search);
  }
  addEventListener('hashchange', follow);
  follow();
}
