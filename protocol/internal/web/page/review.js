// The review of a whole game, with its graph.

/** @import {App} from './app.js' */
/** @import {Review} from './types.js' */
import { Live } from './api.js';
import { attempt, byId, field, html, notify, onClick, svg } from './dom.js';
import { playerName } from './players.js';

const gradeNames = ['', 'inaccuracy', 'mistake', 'blunder'];
const [width, height] = [400, 76];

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
    ...grades.flatMap((grade, i) => (grade ? [svg('circle', { cx: x(i + 1), cy: y(i + 1), r: 3.2, class: gradeNames[grade] })] : [])));
  graph.addEventListener('click', (event) => {
    const box = graph.getBoundingClientRect();
    attempt(() => app.go([Math.round(((event.clientX - box.left) / box.width) * grades.length)]));
  });
  return graph;
}

/** @type {(app: App, review: Review, side: number) => HTMLElement} */
function drawSummary(app, { grades, accuracy }, side) {
  const first = Number(app.game.record.start.fen.includes(' b '));
  const own = grades.filter((_, i) => (i + first) % 2 === side);
  const counts = [1, 2, 3].map((grade) =>
    html('span', { class: gradeNames[grade], title: gradeNames[grade] }, `${own.filter((g) => g === grade).length} ${['', '?!', '?', '??'][grade]}`));
  return html('p', {}, html('span', { class: 'name' }, playerName(app.game.record.tags, side)), html('b', {}, `${accuracy[side].toFixed(0)}% accuracy`), ...counts);
}

/** @param {App} app */
export function offerReview(app) {
  const live = new Live();
  app.watch(() => {
    const { review, record, analysing } = app.game;
    field('review').disabled = !record.line.plies.length;
    byId('graph').replaceChildren(...(review && analysing ? [drawGraph(app, review), drawSummary(app, review, 0), drawSummary(app, review, 1)] : []));
  });
  onClick('review', () => {
    const { game } = app;
    const sent = JSON.stringify(game.record);
    live.order({ review: game.record }, ({ progress = 0, review, done }) => {
      byId('review').textContent = done ? 'Review game' : `Reviewing ${Math.round(100 * progress)}%`;
      if (!review || game !== app.game) return;
      if (JSON.stringify(game.record) !== sent) return notify('The game changed while it was being reviewed. Review it again.');
      const { record, ...figures } = review;
      Object.assign(game, { record, review: figures });
      app.changed();
    });
  });
}
