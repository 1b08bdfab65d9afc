// Starting a game.

/** @import {App} from './app.js' */
/** @import {Contest, Game, Position, Setup} from './types.js' */
import { call } from './api.js';
import { newGame } from './app.js';
import { button, byId, dialog, field, html, onClick } from './dom.js';
import { sideNames } from './players.js';

/** Sets up a game as the form says. @param {Setup} setup @returns {Promise<Game>} */
export async function startGame(setup) {
  /** @type {Position} */
  const position = await call('position', { ...setup, shuffle: Math.floor(Math.random() * 960) });
  const engines = [...field('sides').value].map((who) => who === 'e');
  const [minutes, increment] = field('clocks').value.split('+').map(Number);
  const skill = Number(field('skill').value);
  /** @type {Contest} */
  const contest = { engines, skill, increment: 1000 * (increment ?? 0), clocks: minutes ? [60000 * minutes, 60000 * minutes] : undefined };
  const name = (/** @type {number} */ side) => (engines[side] ? `Cubist, level ${skill}` : engines[1 - side] ? 'You' : sideNames[side]);
  const date = new Date().toLocaleDateString('sv').replaceAll('-', '.');
  const tags = [['Event', 'Casual game'], ['Date', date], ['White', name(0)], ['Black', name(1)]];
  return newGame({ start: position.start, tags, result: '*', line: { plies: [] } }, contest);
}

/** @param {App} app */
export function offerNewGames(app) {
  function showOptions() {
    const options = app.variants.find((variant) => variant.name === field('variant').value)?.options ?? [];
    for (const label of document.querySelectorAll('[data-option]')) label.toggleAttribute('hidden', !options.includes(label.getAttribute('data-option') ?? ''));
    byId('skill-shown').textContent = field('skill').value;
  }

  const tabs = app.variants.map((variant) =>
    button(async () => app.open(await startGame({ variant: variant.name, fen: '' })), { 'data-variant': variant.name }, variant.title.replace(' Challenge', '')));
  byId('variants').append(...tabs);
  field('variant').append(...app.variants.map((variant) => html('option', { value: variant.name }, variant.title)));
  app.watch(() => tabs.forEach((tab) => tab.setAttribute('aria-pressed', String(tab.dataset.variant === app.position.start.variant))));

  dialog('new-dialog').addEventListener('input', showOptions);
  onClick('new', () => {
    field('variant').value = app.position.start.variant;
    field('from-here').checked = false;
    showOptions();
    dialog('new-dialog').showModal();
  });
  onClick('start', async () => {
    dialog('new-dialog').close();
    const chosen = { variant: field('variant').value, fen: '', chess960: field('chess960').checked, forced_jumps: field('forced').checked, board: field('size').value };
    await app.open(await startGame(field('from-here').checked ? { ...app.position.start, fen: app.position.fen } : chosen));
  });
}
