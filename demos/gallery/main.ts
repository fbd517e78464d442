// From here, and not from a stylesheet, so that the site's licences.md names the fonts.
import '@fontsource/dm-mono/latin-400.css';
import '@fontsource/instrument-serif/latin-400-italic.css';
import '@fontsource/instrument-serif/latin-400.css';
import { closeBenchmark, setUpBenchmark, showBenchmark } from './benchmark';
import { closeDemo, setUpDemoPage, showDemo } from './demo-page';
import { demos } from './demos';
import { hideFront, setUpFront, showFront } from './front';
import { showManual } from './manual/visit';
import { closePlayground, showPlayground } from './playground/visit';
import { followRoute } from './route';

setUpFront();
setUpDemoPage();
setUpBenchmark();

// A page in the back-forward cache would otherwise keep its game's worker and memory.
addEventListener('pagehide', closeDemo);
addEventListener('pagehide', closePlayground);

followRoute(({ demo: name, source, playground, manual, benchmark }) => {
  const demo = demos.find((each) => each.name === name);
  if (playground === null) closePlayground();
  closeBenchmark();
  showManual(manual);
  if (playground !== null) {
    closeDemo();
    hideFront('playground-link');
    showPlayground(playground);
  } else if (manual !== null) {
    closeDemo();
    hideFront('manual-link');
  } else if (benchmark) {
    closeDemo();
    hideFront('benchmark-link');
    showBenchmark();
  } else if (demo) {
    hideFront(`card-${demo.name}`);
    showDemo(demo, source);
  } else {
    closeDemo();
    showFront(name === null ? '' : `There is no demo named “${name}”. These are the ones that there are.`);
  }
});
