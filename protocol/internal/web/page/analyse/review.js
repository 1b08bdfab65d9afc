// The review of a whole game, with its graph. It goes on whatever the board shows meanwhile.

/** @import {App} from '../app.js' */
/** @import {Game, Review} from '../types.js' */
import { Live } from '../api.js';
import { pliesBefore } from '../board/fen.js';
import { attempt, byId, field, html, notify, onClick, svg } from '../dom.js';
import { emptyRecord, moverOf, playerName } from '../games/game.js';
import { isRemoved, load, saveChange } from '../games/saved.js';
import { coversGame, gradeNames } from './annotate.js';

const [width, height] = [400, 64];

/** @param {number} grade */
const gradeClass = (grade) => gradeNames[grade].toLowerCase();

/** @type {(app: App, review: Review) => SVGElement} */
function drawGraph(app, { prospects, grades }) {
  const x = (/** @type {number} */ ply) => 4 + ((width - 8) * ply) / Math.max(grades.length, 1);
  const y = (/** @type {number} */ ply) => 4 + (height - 8) * (1 - prospects[ply]);
  const curve = prospects.map((_, ply) => `${x(ply)},${y(ply)}`);
  const now = x(Math.min(app.game.cursor[0], grades.length));
  const graph = svg('svg', { viewBox: `0 0 ${width} ${height}`, role: 'img', 'aria-label': "White's prospects through the game" },
    svg('polygon', { points: `0,${height} 0,${y(0)} ${curve.join(' ')} ${width},${y(grades.length)} ${width},${height}` }),
    svg('line', { x1: 0, x2: width, y1: height / 2, y2: height / 2, class: 'level' }),
    svg('line', { x1: now, x2: now, y1: 0, y2: height, class: 'now' }),
    ...grades.flatMap((grade, i) => (grade ? [svg('circle', { cx: x(i + 1), cy: y(i + 1), r: 3.2, class: gradeClass(grade) })] : [])));
  graph.addEventListener('click', (event) => {
    const box = graph.getBoundingClientRect();
    const ply = Math.round(((event.clientX - box.left) / box.width) * grades.length);
    attempt(() => app.go([Math.min(Math.max(ply, 0), app.game.record.line.plies.length)]));
  });
  return graph;
}

/** @type {(game: Game, review: Review, side: number) => HTMLElement} */
function drawSummary({ record }, { grades, accuracy }, side) {
  const own = grades.filter((_, ply) => moverOf(record, ply) === side);
  const counts = [1, 2, 3].map((grade) =>
    html('span', { class: gradeClass(grade), title: gradeNames[grade] }, `${own.filter((g) => g === grade).length} ${['', '?!', '?', '??'][grade]}`));
  return html('p', {}, html('span', { class: 'name' }, playerName(record.tags, side)), html('b', {}, own.length ? `${accuracy[side].toFixed(0)}% accuracy` : 'No moves'), ...counts);
}

/** A review of only the first moves gives no accuracy, which would be taken for the game's. @type {(game: Game, review: Review) => HTMLElement[]} */
function drawSummaries(game, review) {
  if (coversGame(review, game.record)) return [drawSummary(game, review, 0), drawSummary(game, review, 1)];
  const ply = pliesBefore(game.record.start.fen) + review.grades.length - 1;
  const last = `${Math.floor(ply / 2) + 1}${ply % 2 ? '…' : '.'} ${game.record.line.plies[review.grades.length - 1]?.san}`;
  return [html('p', { class: 'partial' }, `This review goes only as far as ${last}. Review the game again for the rest.`)];
}

/** Gives a review to its game, on the board or not. @type {(app: App, reviewed: Game, review: Review) => void} */
function attach(app, reviewed, review) {
  const onBoard = app.game.id === reviewed.id && !app.learning;
  const game = onBoard ? app.game : (load(reviewed.id) ?? reviewed);
  if (!onBoard && isRemoved(game)) return;
  if (!reviewed.record.line.plies.every((ply, i) => game.record.line.plies[i]?.uci === ply.uci)) {
    return notify('The moves changed while the game was being reviewed. Review it again.');
  }
  game.review = review;
  if (!onBoard) return void saveChange(game);
  if (!isRemoved(game)) app.commit();
  if (!app.stale) app.changed();
}

/** @param {App} app */
export function offerReview(app) {
  const live = new Live();
  /** The games to review, as they were when asked for. The first is under way. @type {{game: Game, progress: number}[]} */
  const queue = [];

  function showProgress() {
    const waiting = queue.find(({ game }) => game.id === app.game.id);
    byId('review').textContent = waiting ? `Reviewing ${Math.round(100 * waiting.progress)}%` : 'Review game';
    field('review').disabled = Boolean(waiting) || !app.game.record.line.plies.length;
  }

  function startNext() {
    const [job] = queue;
    if (!job) return;
    const { start, line } = job.game.record;
    live.request({ review: { ...emptyRecord(start), line: { plies: line.plies.map(({ uci }) => ({ uci })) } } }, ({ progress = 0, review: found, done }) => {
      job.progress = progress;
      if (found) {
        const { prospects, grades, accuracy, scores, better } = found;
        attach(app, job.game, { prospects, grades, accuracy, scores, better });
      }
      if (done) {
        queue.shift();
        startNext();
      }
      showProgress();
    });
  }

  app.watch(() => {
    const { game } = app;
    const review = app.mode === 'analyse' ? game.review : undefined;
    byId('reviewed').hidden = !review;
    byId('graph').replaceChildren(...(review ? [drawGraph(app, review), ...drawSummaries(game, review)] : []));
    byId('review-now').hidden = app.mode !== 'play' || game.record.result === '*' || !game.record.line.plies.length;
    showProgress();
  });

  function review() {
    if (app.stale || queue.some(({ game }) => game.id === app.game.id && game.revision === app.game.revision)) return;
    if (queue.push({ game: structuredClone(app.game), progress: 0 }) === 1) startNext();
    showProgress();
  }

  onClick('review', review);
  onClick('review-now', async () => {
    await app.open({ ...app.game, analysing: true });
    if (!app.game.review || !coversGame(app.game.review, app.game.record)) review();
  });
}
