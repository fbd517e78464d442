import { useMemo, useState } from 'preact/hooks';
import type { ArchetypeInfo } from '../../../protocol/inspect-types';
import { counted, formatCount } from '../../ui/numbers';
import { titleOf, type Family, type Member } from './archetypes';
import { layOut, NODE_HEIGHT, shorten, widthOf, type GraphEdge, type GraphNode, type Rail } from './layout';

const TEXT_INSET = 6;
/** The names of the rails lean by this angle. */
const LEAN_DEGREES = 50;
const LEAN = (LEAN_DEGREES * Math.PI) / 180;

interface GraphProps {
  readonly archetypes: readonly ArchetypeInfo[];
  readonly families: readonly Family[];
  readonly onShow: (family: Family, member: Member) => void;
}

function curve({ from, to }: GraphEdge): string {
  const start = from.x + from.width;
  const middle = (start + to.x) / 2;
  return ['M', start, from.y, 'C', middle, from.y, middle, to.y, to.x, to.y].join(' ');
}

/** The edges of a node that is pointed at have their labels at their far ends, where no two meet. */
function EdgeLabel({ edge: { from, to, component }, seenFrom }: { edge: GraphEdge; seenFrom?: GraphNode }) {
  const start = from.x + from.width;
  let place = { x: (start + to.x) / 2, y: (from.y + to.y) / 2, 'text-anchor': 'middle' };
  if (seenFrom === from) place = { x: to.x - TEXT_INSET, y: to.y, 'text-anchor': 'end' };
  if (seenFrom === to) place = { x: start + TEXT_INSET, y: from.y, 'text-anchor': 'start' };
  return (
    <text class="graph-label" {...place}>
      {shorten(`+${component}`)}
    </text>
  );
}

function RailLine({ rail: { component, x, stops } }: { rail: Rail }) {
  return (
    <g class="graph-rail">
      <title>{component}</title>
      <line x1={x} x2={x} y1={0} y2={stops.at(-1)?.y} />
      {stops.map(({ y, whole }) => (
        <circle key={y} class={whole ? 'whole' : undefined} cx={x} cy={y} r={3.5} />
      ))}
    </g>
  );
}

export function ArchetypeGraph({ archetypes, families, onShow }: GraphProps) {
  const graph = useMemo(() => layOut(families), [families]);
  const { nodes, edges, rails } = graph;
  const [pointedIndex, point] = useState(-1);
  const [tabStop, setTabStop] = useState(0);
  const pointed = nodes.find(({ member }) => member.index === pointedIndex);
  const lit = edges.filter(({ from, to }) => from === pointed || to === pointed);
  const nameWidth = widthOf(rails.map(({ component }) => component));
  const headHeight = Math.ceil(nameWidth * Math.sin(LEAN)) + 2 * TEXT_INSET;
  const width = Math.max(graph.width, (rails.at(-1)?.x ?? 0) + nameWidth * Math.cos(LEAN) + TEXT_INSET);

  // Only the counts change from one step to the next, so Preact can pass over the rest.
  const backdrop = useMemo(
    () => (
      <g>
        {graph.bands.map(({ label, top, height }) => (
          <g key={top} class="graph-band">
            <rect y={top} width="100%" height={height} />
            <text x={8} y={top + 15}>
              {label}
            </text>
          </g>
        ))}
        {rails.map((rail) => (
          <RailLine key={rail.component} rail={rail} />
        ))}
        <path class="graph-edges" d={edges.map(curve).join('')} />
        <g class="graph-resting">
          {edges.map((edge, index) => edge.labelled && <EdgeLabel key={index} edge={edge} />)}
        </g>
      </g>
    ),
    [graph],
  );

  const onKeyDown = (event: KeyboardEvent, node: GraphNode) => {
    const here = event.currentTarget as Element;
    const back = event.key === 'ArrowUp' || event.key === 'ArrowLeft';
    if (event.key === 'Enter' || event.key === ' ') onShow(node.family, node.member);
    else if (!event.key.startsWith('Arrow')) return;
    else ((back ? here.previousElementSibling : here.nextElementSibling) as SVGElement | null)?.focus();
    event.preventDefault();
  };
  const release = () => {
    point(-1);
  };

  return (
    <div class={lit.length ? 'graph pointed' : 'graph'}>
      <svg class="graph-head" width={width} height={headHeight} aria-hidden="true">
        {rails.map(({ component, x }) => (
          <text
            key={component}
            class={pointed?.member.components.includes(component) ? 'lit' : undefined}
            transform={`translate(${String(x)} ${String(headHeight - TEXT_INSET)}) rotate(${String(-LEAN_DEGREES)})`}
          >
            {shorten(component)}
          </text>
        ))}
      </svg>
      <svg width={width} height={graph.height} role="group" aria-label="Archetype graph">
        {backdrop}
        <path class="graph-edges lit" d={lit.map(curve).join('')} />
        {pointed && lit.map((edge, index) => <EdgeLabel key={index} edge={edge} seenFrom={pointed} />)}
        <g>
          {nodes.map((node, order) => {
            const { family, member, label, x, y } = node;
            const rows = archetypes[member.index]?.rows ?? 0;
            return (
              <g
                key={member.index}
                class={rows ? 'graph-node' : 'graph-node vacant'}
                role="button"
                tabindex={order === tabStop ? 0 : -1}
                aria-label={`${titleOf(family, member)}, ${counted(rows, 'row')}`}
                onClick={() => {
                  onShow(family, member);
                }}
                onKeyDown={(event) => {
                  onKeyDown(event, node);
                }}
                onFocus={() => {
                  point(member.index);
                  setTabStop(order);
                }}
                onPointerEnter={() => {
                  point(member.index);
                }}
                onBlur={release}
                onPointerLeave={release}
              >
                <title>{member.components.join(', ')}</title>
                <rect
                  x={x + 0.5}
                  y={y - NODE_HEIGHT / 2 + 0.5}
                  width={node.width - 1}
                  height={NODE_HEIGHT - 1}
                  rx={3}
                />
                <text x={x + TEXT_INSET} y={y}>
                  {label}
                </text>
                <text class="graph-count" x={x + node.width - TEXT_INSET} y={y}>
                  {formatCount(rows)}
                </text>
              </g>
            );
          })}
        </g>
      </svg>
    </div>
  );
}
