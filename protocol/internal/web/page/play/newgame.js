// Starting a game.

/** @import {App} from '../app.js' */
/** @import {Game, Match, Position, Setup} from '../types.js' */
import { forgetSetUp } from '../analyse/editor.js';
import { call } from '../api.js';
import { attempt, button, byId, dialog, field, html, onClick } from '../dom.js';
import { emptyRecord, newGame, sideNames } from '../games/game.js';
import { loadLatest } from '../games/saved.js';
import * as storage from '../storage.js';
import { oddsOptions, withOdds } from './odds.js';

const form = /** @type {HTMLFormElement} */ (byId('new-form'));
/** The fields with a name are remembered from one game to the next. */
const rememberedFields = () => [...form.querySelectorAll('[name]')].map(({ id }) => field(id));

function saveSettings() {
  storage.write('settings', Object.fromEntries(rememberedFields().map((input) => [input.id, input.type === 'checkbox' ? input.checked : input.value])));
}

/** Sets the form as it was when a game was last started. */
function restoreSettings() {
  const settings = storage.read('settings') ?? {};
  form.reset();
  for (const input of rememberedFields()) {
    if (settings[input.id] === undefined) continue;
    if (input.type === 'checkbox') input.checked = settings[input.id];
    else input.value = settings[input.id];
  }
}

/** Returns each side's minutes and increment in seconds, or nothing for no clocks. */
function timeControls() {
  const preset = field('clocks').value;
  if (preset === 'custom') return ['white', 'black'].map((side) => ['minutes', 'increment'].map((part) => Number(field(`${side}-${part}`).value)));
  return preset ? sideNames.map(() => preset.split('+').map(Number)) : undefined;
}

/** Sets up a game as the form says. @type {(setup: Setup) => Promise<Game>} */
async function gameFromForm(setup) {
  const engines = [...field('sides').value].map((who) => who === 'e');
  const times = timeControls();
  const odds = field('odds').value;
  const strength = field('strength').value === 'elo' ? { elo: Number(field('elo').value) } : { skill: Number(field('skill').value) };
  /** @type {Match} */
  const match = { engines, ...strength, clocks: times?.map(([minutes]) => 60000 * minutes), increments: [0, 1].map((side) => 1000 * (times?.[side][1] ?? 0)) };

  /** @type {Position} */
  let position = await call('position', { ...setup, shuffle: Math.floor(Math.random() * 960) });
  if (odds) position = await call('position', { ...position.start, fen: withOdds(position, odds) });
  const engineName = `Cubist, ${match.elo ? `Elo ${match.elo}` : `level ${match.skill}`}`;
  const names = sideNames.map((name, side) => [name, engines[side] ? engineName : engines[1 - side] ? 'You' : name]);
  const date = new Date().toLocaleDateString('sv').replaceAll('-', '.');
  return newGame(emptyRecord(position.start, [['Event', 'Casual game'], ['Date', date], ...names]), match);
}

/** Sets up a game with the settings last used. @param {Setup} setup */
export function startGame(setup) {
  restoreSettings();
  return gameFromForm(setup);
}

/** Shows only the fields that apply. @param {App} app */
function showFields(app) {
  const fromHere = field('from-here').checked;
  if (fromHere) field('variant').value = app.position.start.variant;
  const options = app.variants.find(({ name }) => name === field('variant').value)?.options ?? [];
  const engine = field('sides').value.includes('e');
  const shown = [...(fromHere ? [] : [...options, 'variant']), field('clocks').value, ...(engine ? ['engine', field('strength').value] : [])];
  for (const part of form.querySelectorAll('[data-when]')) {
    const hidden = !shown.includes(part.getAttribute('data-when') ?? '');
    part.toggleAttribute('hidden', hidden);
    // A hidden field that is not valid would stop the form without a word.
    for (const input of part.querySelectorAll('input')) input.disabled = hidden;
  }
  const odds = field('odds').value;
  field('odds').replaceChildren(...oddsOptions(options.includes('forced_jumps')));
  field('odds').value = odds;
  field('odds').value ||= '';
  for (const id of ['skill', 'elo']) byId(`${id}-shown`).textContent = field(id).value;
}

/** @type {(app: App, fromHere: boolean) => void} */
function showDialog(app, fromHere) {
  restoreSettings();
  field('variant').value = app.position.start.variant;
  field('from-here').checked = fromHere;
  const isBlacksTurn = app.editing ? field('edit-turn').value === 'b' : app.side === 1;
  if (fromHere) field('sides').value = isBlacksTurn ? 'ep' : 'pe';
  showFields(app);
  dialog('new-dialog').showModal();
}

/** @param {App} app */
export const playFromHere = (app) => showDialog(app, true);

/** A variant's tab goes back to its latest game, and starts one only if there is none. @type {(app: App, variant: string) => Promise<void>} */
async function switchVariant(app, variant) {
  if (variant === app.position.start.variant) return;
  const { learning } = app;
  const latest = learning?.game.record.start.variant === variant ? learning.game : loadLatest(variant);
  await app.open(latest ?? (await startGame({ variant, fen: '' })));
  if (learning) await app.learn();
}

/** @param {App} app */
export function offerNewGames(app) {
  const tabs = app.variants.map(({ name, title }) => button(() => switchVariant(app, name), { 'data-variant': name }, title.replace(' Challenge', '')));
  byId('variants').append(...tabs);
  field('variant').append(...app.variants.map(({ name, title }) => html('option', { value: name }, title)));
  attempt(async () => Object.assign(field('elo'), await call('elo')));
  app.watch(() => tabs.forEach((tab) => tab.setAttribute('aria-pressed', String(tab.dataset.variant === app.position.start.variant))));

  form.addEventListener('input', () => showFields(app));
  onClick('new', () => showDialog(app, Boolean(app.editing)));
  onClick('play-from-here', () => playFromHere(app));
  onClick('new-cancel', () => dialog('new-dialog').close());
  form.addEventListener('submit', () => attempt(async () => {
    saveSettings();
    const chosen = { variant: field('variant').value, fen: '', chess960: field('chess960').checked, forced_jumps: field('forced').checked, board: field('size').value };
    if (!field('from-here').checked) return app.open(await gameFromForm(chosen));
    const { start, fen } = app.editing ? await app.editing() : app.position;
    const game = await gameFromForm({ ...start, fen });
    forgetSetUp(app);
    await app.open(game);
  }));
}
