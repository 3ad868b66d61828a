// Following the coach's work on many deals, which the server reports as it goes.
import { sentence } from "../dom.js";
import { linesOf } from "../lines.js";

/**
 * Each report, up to the one with no `progress`. Leaving the loop hangs up, which stops the
 * server's work, and so does `signal`. Throws an Error with the reason if it is cut short.
 * @template {{ progress: string | null }} News
 * @param {string} url
 * @param {{ body?: object, signal?: AbortSignal }} options
 * @returns {AsyncGenerator<News>}
 */
export async function* newsFrom(url, { body = {}, signal }) {
  const asking = new AbortController();
  signal?.addEventListener("abort", () => asking.abort());
  let error = "the server cannot be reached";
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: asking.signal,
    });
    for await (const line of linesOf(response)) {
      signal?.throwIfAborted();
      /** @type {News | import("../server").SummaryFailure} */
      const news = JSON.parse(line);
      if ("error" in news) error = news.error;
      else {
        yield news;
        if (!news.progress) return;
      }
    }
  } catch {
    // The connection broke, as `error` says.
  } finally {
    asking.abort();
  }
  throw new Error(sentence(error));
}
