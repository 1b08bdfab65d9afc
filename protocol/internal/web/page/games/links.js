// Opening a link to the page: from the address, or pasted under Open.

/** @import {App} from '../app.js' */
import { call } from '../api.js';
import { attempt, dialog, field, onClick } from '../dom.js';
import { startGame } from '../play/newgame.js';
import { openText } from './open.js';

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
  onClick('read', () => {
    const text = field('pasted').value;
    const link = /^\s*<?\S*#((?:pgn|fen|play)=[^\s>]*)>?\s*$/.exec(text)?.[1];
    if (!link) return openText(app, { text }, 'Pasted games');
    field('pasted').value = '';
    dialog('open-dialog').close();
    return openLink(app, new URLSearchParams(link));
  });
  addEventListener('hashchange', follow);
  follow();
}
