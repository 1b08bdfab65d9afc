// Games in and out: by paste, file or link, and from those that the browser keeps.

/** @import {App} from './app.js' */
/** @import {Game, GameRecord} from './types.js' */
import { call } from './api.js';
import { newGame } from './app.js';
import { attempt, button, byId, dialog, field, html, notify, onClick } from './dom.js';
import { startGame } from './newgame.js';
import { playerName } from './players.js';
import { discard, kept } from './shelf.js';

/** A message may hold 1 MiB, and a file grows by a third on its way. */
const biggestFile = 750_000;

/** @param {GameRecord} record */
const titleOf = ({ tags, start, line, result }) =>
  `${playerName(tags, 0)} – ${playerName(tags, 1)} · ${start.variant} · ${Math.ceil(line.plies.length / 2)} moves · ${result}`;

/** @param {App} app */
export function offerExchange(app) {
  /** @param {Game} game */
  function open(game) {
    dialog('open-dialog').close();
    return app.open(game);
  }

  /** @type {(heading: string, games: Game[], removable: boolean) => void} */
  function list(heading, games, removable) {
    byId('shelf-heading').textContent = games.length ? heading : '';
    byId('shelf').replaceChildren(...games.map((game) => {
      const row = html('li', {}, button(() => open(game), {}, titleOf(game.record)));
      const remove = () => (discard(game), row.remove());
      if (removable) row.append(button(remove, { 'aria-label': `Remove ${titleOf(game.record)}` }, '✕'));
      return row;
    }));
  }

  /** @param {{text: string} | {file: string}} source */
  async function read(source) {
    /** @type {{games: GameRecord[], problems: string[]}} */
    const { games, problems } = await call('read', { ...source, variant: app.position.start.variant }).catch((error) => ({ games: [], problems: [error.message] }));
    if (games.length === 1) {
      await open(newGame(games[0]));
      return notify(problems.join('; '));
    }
    byId('open-problems').textContent = problems.join('\n') || (games.length ? '' : 'There is no game or position in that.');
    list('Choose a game', games.map((record) => newGame(record)), false);
    if (!dialog('open-dialog').open) dialog('open-dialog').showModal();
  }

  onClick('open', () => {
    byId('open-problems').textContent = '';
    list('Kept in this browser', kept().filter((game) => game.id !== app.game.id), true);
    dialog('open-dialog').showModal();
  });
  onClick('read', () => read({ text: field('pasted').value }));
  field('file').addEventListener('change', () => attempt(async () => {
    const file = field('file').files?.[0];
    if (file && file.size > biggestFile) byId('open-problems').textContent = 'That file is too big for the page, which takes 750 kB. cubist convert takes any size.';
    else if (file) await read({ file: btoa(Array.from(new Uint8Array(await file.arrayBuffer()), (byte) => String.fromCharCode(byte)).join('')) });
    field('file').value = '';
  }));

  onClick('share', async () => {
    const { pgn } = await call('write', app.game.record);
    field('fen-out').value = app.position.fen;
    field('pgn-out').value = pgn;
    field('link-out').value = `${location.origin}${location.pathname}#${new URLSearchParams({ pgn })}`;
    URL.revokeObjectURL(byId('download').getAttribute('href') ?? '');
    byId('download').setAttribute('href', URL.createObjectURL(new Blob([pgn], { type: 'application/x-chess-pgn' })));
    dialog('share-dialog').showModal();
  });
  for (const id of ['fen-out', 'pgn-out', 'link-out']) field(id).addEventListener('focus', () => field(id).select());

  function followLink() {
    const link = new URLSearchParams(location.hash.slice(1));
    const text = link.get('pgn') ?? link.get('fen');
    const variant = link.get('play');
    history.replaceState(null, '', location.pathname);
    if (text) attempt(() => read({ text }));
    if (!variant) return;
    const setup = { variant, fen: '', board: link.get('board') ?? '', chess960: link.has('chess960'), forced_jumps: link.has('forced_jumps') };
    attempt(async () => app.open(await startGame(setup)));
  }
  addEventListener('hashchange', followLink);
  followLink();
}
