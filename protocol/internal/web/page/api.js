// Talking to the server, which alone knows the rules.

/** @import {LiveUpdate} from './types.js' */
/** @import {Socket} from './transport.js' */
import { notify } from './dom.js';
import { connect, send } from './transport.js';
import { sentence } from './words.js';

const retryMs = 1000;
const offline = 'Cubist is not answering. Your game is safe in this browser; trying again…';

/** How many calls are waiting for the server to come back. */
let waiting = 0;

export const isWaiting = () => waiting > 0;

/** Returns undefined unless Cubist itself has answered. What stands before it may send an error page, or half a reply. @type {(...request: Parameters<typeof send>) => Promise<{status: number, answer: any} | undefined>} */
async function ask(path, options) {
  const response = await send(path, options).catch(() => undefined);
  const answer = await response?.json().catch(() => undefined);
  const [tooLarge, failed, busy] = [413, 500, 503];
  if (response?.status === tooLarge) return { status: tooLarge, answer: answer ?? { error: 'that is too large for the server' } };
  const isOurs = answer && response && (response.ok || (typeof answer.error === 'string' && (response.status < failed || response.status === busy)));
  return isOurs ? { status: response.status, answer } : undefined;
}

/**
 * Calls the API, waiting for as long as the server is away or busy.
 * @param {string} route
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, request, signal) {
  const options = request ? { method: 'POST', body: JSON.stringify(request), signal } : {};
  let reply = await ask(`api/${route}`, options);
  const mustWait = () => !signal?.aborted && (!reply || reply.status === 503);
  if (mustWait()) {
    waiting++;
    while (mustWait()) {
      notify(reply ? sentence(reply.answer.error) : offline);
      await new Promise((resolve) => setTimeout(resolve, retryMs));
      reply = await ask(`api/${route}`, options);
    }
    waiting--;
    notify('');
  }
  signal?.throwIfAborted();
  if (reply?.answer.error) throw new Error(sentence(reply.answer.error));
  return reply?.answer;
}

/** A socket that works on one request at a time, and takes it up again if the server restarts. */
export class Live {
  #id = 0;
  /** @type {Socket | undefined} */
  #socket;
  /** @type {{message: string, onUpdate: (update: LiveUpdate) => void} | undefined} */
  #request;

  /**
   * @param {object} job
   * @param {(update: LiveUpdate) => void} onUpdate
   */
  request(job, onUpdate) {
    this.#request = { message: JSON.stringify({ id: ++this.#id, ...job }), onUpdate };
    this.#send();
  }

  stop() {
    if (this.#request) this.request({}, () => {});
  }

  #send() {
    if (!this.#request) return;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(this.#request.message);
    this.#socket ??= this.#connect();
  }

  #connect() {
    const socket = connect();
    socket.onopen = () => this.#send();
    socket.onmessage = (event) => {
      /** @type {LiveUpdate} */
      const update = JSON.parse(event.data);
      const request = this.#request;
      if (!request || (update.id !== this.#id && !update.error)) return;
      if (update.done) this.#request = undefined;
      if (update.error) notify(sentence(update.error));
      request.onUpdate(update);
    };
    socket.onclose = (event) => {
      const tooBig = 1009;
      if (event.code === tooBig) this.#request = undefined;
      this.#socket = undefined;
      setTimeout(() => this.#send(), retryMs);
    };
    return socket;
  }
}
