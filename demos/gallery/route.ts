// The URL is the gallery's only state: ?demo=NAME with &source=FILE beside it, ?playground=NAME, ?manual=PAGE or ?benchmark.

export interface Route {
  readonly demo: string | null;
  /** The file whose source is open. An empty one means the demo's main file. */
  readonly source: string | null;
  /** The playground's example or draft. An empty one means the last that was open. */
  readonly playground: string | null;
  /** A page of the manual. An empty one means its contents. */
  readonly manual: string | null;
  readonly benchmark: boolean;
}

export function currentRoute(): Route {
  const query = new URLSearchParams(location.search);
  return {
    demo: query.get('demo'),
    source: query.get('source'),
    playground: query.get('playground'),
    manual: query.get('manual'),
    benchmark: query.has('benchmark'),
  };
}

/** This page's URL with another file open, or none. It keeps the options that the game was started with. */
export function withSource(file: string | null): string {
  const query = new URLSearchParams(location.search);
  if (file === null) query.delete('source');
  else query.set('source', file);
  return `?${query.toString()}`;
}

export function navigate(url: string): void {
  if (new URL(url, location.href).href === location.href) return;
  history.pushState(null, '', url);
  dispatchEvent(new PopStateEvent('popstate'));
}

function followInPlace(event: MouseEvent): void {
  const link = event.target instanceof Element ? event.target.closest('a') : null;
  const modified = event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!link || (link.hash && !link.search.startsWith('?manual')) || modified || event.defaultPrevented) return;
  if (link.origin !== location.origin || link.pathname !== location.pathname) return;
  event.preventDefault();
  navigate(link.href);
}

/** Calls `show` now and at each change of the URL. Links within the gallery then load no page. */
export function followRoute(show: (route: Route) => void): void {
  const update = () => {
    show(currentRoute());
  };
  document.addEventListener('click', followInPlace);
  addEventListener('popstate', update);
  addEventListener('pageshow', ({ persisted }) => {
    if (persisted) update();
  });
  update();
}
