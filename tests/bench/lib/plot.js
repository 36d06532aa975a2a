// Draws step time against body count with Apache ECharts.
import { installedFiles } from './rivals.js';
import { whole } from './tables.js';

// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLORS = ['#d55e00', '#0072b2', '#009e73', '#e69f00', '#cc79a7', '#777777'];
const SYMBOLS = ['circle', 'rect', 'triangle', 'diamond', 'emptyCircle', 'emptyRect'];

function lineOf({ engine, points }, order, panel, budget) {
  const budgetLine = {
    symbol: 'none',
    lineStyle: { color: '#333' },
    label: { position: 'insideStartTop', formatter: `${budget} ms` },
    data: [{ yAxis: budget }],
  };
  return {
    type: 'line',
    name: engine,
    xAxisIndex: panel,
    yAxisIndex: panel,
    data: points.map(({ count, value }) => [count, value]),
    color: COLORS[order],
    symbol: SYMBOLS[order],
    symbolSize: 7,
    lineStyle: { width: order === 0 ? 3 : 1.5 },
    markLine: order === 0 ? budgetLine : undefined,
  };
}

/** SVG text. A panel is `{ title, curves }`, and a curve `{ engine, points }`. */
export async function drawPlot(panels, budget) {
  const echarts = await installedFiles.module('echarts/index.js');
  const points = panels.flatMap(({ curves }) => curves.flatMap((curve) => curve.points));
  const counts = [...new Set(points.map(({ count }) => count))];
  const share = 100 / panels.length; // % of the width
  const axis = (name, gridIndex) => ({
    type: 'log',
    name,
    gridIndex,
    nameLocation: 'middle',
    nameGap: 32,
  });
  const chart = echarts.init(null, null, { renderer: 'svg', ssr: true, width: 920, height: 440 });
  chart.setOption({
    animation: false,
    backgroundColor: '#fff',
    textStyle: { fontFamily: 'sans-serif' },
    legend: { bottom: 8 },
    title: panels.map(({ title }, i) => ({
      text: title,
      top: 8,
      left: `${share * (i + 0.54)}%`,
      textAlign: 'center',
    })),
    grid: panels.map((_, i) => ({
      left: `${share * i + 7}%`,
      width: `${share - 10}%`,
      top: 48,
      bottom: 88,
    })),
    xAxis: panels.map((_, i) => ({
      ...axis('bodies', i),
      min: Math.min(...counts),
      max: Math.max(...counts),
      axisTick: { customValues: counts },
      axisLabel: { customValues: counts, formatter: whole },
      splitLine: { show: false },
    })),
    yAxis: panels.map((_, i) => axis('ms a step', i)),
    series: panels.flatMap(({ curves }, i) =>
      curves.map((curve, k) => lineOf(curve, k, i, budget)),
    ),
  });
  const svg = chart.renderToSVGString();
  chart.dispose();
  return `${svg}\n`;
}
