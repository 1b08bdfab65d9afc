// Games out, as FEN, PGN or a link.

/** @import {App} from '../app.js' */
/** @import {Game, GameRecord} from '../types.js' */
import { annotated } from '../analyse/annotate.js';
import { call } from '../api.js';
import { byId, dialog, field, onClick } from '../dom.js';
import { sentence } from '../words.js';
import { isInCollection, openCollection } from './collection.js';
import { emptyRecord, newGame, requestFor, sideNames, tagOf } from './game.js';
import { find, merged } from './tree.js';

/** Browsers take longer addresses than this, but little else does. */
const maxLinkLength = 100_000;

/** Returns the tags that say how a game was timed. @param {Game} game */
function clockTags({ match, record }) {
  if (!match?.clocks) return [];
  // The first release did not keep the times at the start.
  const atStart = record.line.plies.length ? match.clocksAtPly?.[0] : match.clocks;
  const controls = (atStart ?? []).map((ms, side) => `${Math.round(ms / 1000)}+${match.increments[side] / 1000}`);
  const tags = controls.map((control, side) => [`${sideNames[side]}TimeControl`, control]);
  if (controls.length && controls[0] === controls[1]) tags.splice(0, 2, ['TimeControl', controls[0]]);
  return match.ending?.includes('time') ? [...tags, ['Termination', 'time forfeit']] : tags;
}

/** PGN has no moves after the result, so analysis from the end is a variation that repeats the last move. @type {(game: Game) => GameRecord} */
function exported(game) {
  const { record, review } = game;
  const { line: { continuations, ...line }, ...rest } = annotated(record, review);
  const last = line.plies.at(-1);
  if (continuations?.length) {
    if (last) (last.variations ??= []).push({ plies: [{ uci: last.uci, san: last.san }, ...merged(continuations)] });
    else line.plies = merged(continuations);
  }
  return { ...rest, tags: [...rest.tags, ...clockTags(game).filter(([name]) => !tagOf(rest.tags, name))], line };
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
    const position = app.editing ? await app.editing() : app.position;
    const game = app.editing ? { ...newGame(emptyRecord(position.start)), flipped: app.game.flipped } : app.game;
    const record = exported(game);
    const { pgn } = await call('write', record);
    const collection = game.collection && isInCollection(game) ? await openCollection(game.collection.id) : undefined;
    const games = collection?.games.map((member) => (member.id === game.id ? record : exported(member)));
    texts = { game: pgn, all: games ? (await call('write-collection', { games, unread: collection?.unread })).pgn : '' };
    byId('share-scope').hidden = !collection;
    byId('share-count').textContent = `All ${(games?.length ?? 0) + (collection?.unread.length ?? 0)} games of the file`;
    byId('share-problems').textContent = collection?.problems.length ? `When the file was read:\n${collection.problems.slice(0, 3).map(sentence).join('\n')}` : '';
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

