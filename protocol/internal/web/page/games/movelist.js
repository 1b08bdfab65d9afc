// The moves, with their variations and the review's verdicts.

/** @import {App} from '../app.js' */
/** @import {Cursor, Line, Move} from '../types.js' */
import { isVerdict, verdictOn } from '../analyse/annotate.js';
import { pliesBefore } from '../board/fen.js';
import { attempt, button, byId, html } from '../dom.js';
import { at } from './tree.js';

const glyphs = ['', '!', '?', '!!', '??', '!?', '?!'];
/** What the other glyphs stand for: the position, or a novelty. @type {Record<number, [string, string]>} */
const assessments = {
  7: ['□', 'the only move'], 10: ['=', 'equal'], 13: ['∞', 'unclear'], 14: ['⩲', 'White is slightly better'], 15: ['⩱', 'Black is slightly better'],
  16: ['±', 'White is better'], 17: ['∓', 'Black is better'], 18: ['+−', 'White is winning'], 19: ['−+', 'Black is winning'],
  22: ['⨀', 'zugzwang'], 23: ['⨀', 'zugzwang'], 32: ['⟳', 'development'], 33: ['⟳', 'development'], 36: ['↑', 'initiative'], 37: ['↑', 'initiative'],
  40: ['→', 'attack'], 41: ['→', 'attack'], 44: ['=∞', 'compensation'], 45: ['=∞', 'compensation'], 132: ['⇆', 'counterplay'], 133: ['⇆', 'counterplay'], 146: ['N', 'a novelty'],
};
const glyphClasses = ['', '', 'mistake', '', 'blunder', '', 'inaccuracy'];

/** A game with more plies than this shows only the first move of each variation, until that variation is entered. */
const maxPliesShown = 1500;

/** @type {(line: Line) => number} */
const countPlies = ({ plies, continuations = [] }) =>
  [...plies.flatMap((ply) => ply.variations ?? []), ...continuations].reduce((total, branch) => total + countPlies(branch), plies.length);

/** Returns comments without the commands that programs leave in them. @param {string[]} [comments] */
function drawComments(comments = []) {
  const text = comments.join(' ').replace(/\[%[^\]]*\]/g, '').trim();
  return text ? [html('span', { class: 'comment' }, text)] : [];
}

/** @param {number[]} [numbers] */
const drawAssessments = (numbers = []) => numbers.filter((glyph) => glyph && !isVerdict(glyph)).map((glyph) => {
  const [symbol, title] = assessments[glyph] ?? [`$${glyph}`, `glyph ${glyph}`];
  return html('span', { class: 'assessment', title }, ` ${symbol}`);
});

/** Adds a move, with its number unless it follows White's directly. @type {(parent: HTMLElement, move: HTMLElement, count: number, text: string) => void} */
function appendMove(parent, move, count, text) {
  const number = `${Math.floor(count / 2) + 1}${count % 2 ? '…' : '.'}`;
  move.append(count % 2 === 0 || !parent.lastElementChild?.matches('.move') ? html('small', {}, number) : '', text);
  move.setAttribute('aria-label', `${number} ${text}`);
  parent.append(move);
}

/** @param {App} app */
export function showMoveList(app) {
  const list = byId('moves');
  let [counted, drawn, folds] = ['', '', false];

  /** The review's better line joins the record only once it is clicked. @type {(moves: Move[], ply: number, count: number) => HTMLElement} */
  function drawBetterLine(moves, ply, count) {
    const parent = html('div', { class: 'variation' });
    moves.forEach((move, i) => appendMove(parent, button(() => app.stale || app.explore([ply], moves, i + 1), { class: 'move', tabindex: -1 }), count + i, move.san));
    return parent;
  }

  /** @type {(line: Line, cursor: Cursor, firstPly: number, parent: HTMLElement) => HTMLElement} */
  function drawLine(line, cursor, firstPly, parent) {
    const analysing = app.mode === 'analyse';
    const isFolded = folds && cursor.slice(0, -1).some((step, i) => step !== app.game.cursor[i]);
    /** @type {(branches: Line[] | undefined, played: number) => void} */
    const drawBranches = (branches, played) => (analysing && !isFolded ? branches : [])?.forEach((branch, index) =>
      parent.append(drawLine(branch, [...cursor.slice(0, -1), played, index, 0], firstPly + played, html('div', { class: 'variation' }))));
    parent.append(...drawComments(line.comments));
    line.plies.slice(0, isFolded ? 1 : undefined).forEach((ply, i) => {
      const verdict = analysing && cursor.length === 1 ? verdictOn(app.game.review, ply, i) : undefined;
      const glyph = ply.glyphs?.find(isVerdict) ?? verdict?.glyph ?? 0;
      const move = html('button', { class: `move ${glyphClasses[glyph]}`, tabindex: -1, 'data-cursor': String(at(cursor, i + 1)) });
      appendMove(parent, move, firstPly + i, ply.san + glyphs[glyph]);
      move.append(...drawAssessments(ply.glyphs));
      parent.append(...drawComments([...(ply.comments ?? []), verdict?.comment ?? '']));
      drawBranches(ply.variations, i);
      if (verdict?.line) parent.append(drawBetterLine(verdict.line, i, firstPly + i));
    });
    drawBranches(line.continuations, line.plies.length);
    if (isFolded && (line.plies.length > 1 || line.plies[0].variations?.length)) parent.lastElementChild?.append(' …');
    return parent;
  }

  app.watch(() => {
    if (app.learning) return;
    const { id, revision, record, cursor } = app.game;
    if (counted !== `${id} ${revision}`) folds = countPlies(record.line) > maxPliesShown;
    counted = `${id} ${revision}`;
    const wanted = `${counted} ${app.mode} ${folds && cursor.slice(0, -1)}`;
    if (drawn !== wanted) list.replaceChildren(drawLine(record.line, [0], pliesBefore(record.start.fen), html('div')));
    drawn = wanted;
    list.querySelector('[aria-current]')?.removeAttribute('aria-current');
    const current = list.querySelector(`[data-cursor="${cursor}"]`);
    current?.setAttribute('aria-current', 'true');
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  });
  list.addEventListener('click', ({ target }) => {
    const cursor = target instanceof Element && target.closest('[data-cursor]')?.getAttribute('data-cursor');
    if (cursor) attempt(() => app.go(cursor.split(',').map(Number)));
  });
}
