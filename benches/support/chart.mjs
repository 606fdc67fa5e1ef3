// Draws the bar chart that the README shows.

/**
 * @param {string} title
 * @param {[name: string, milliseconds: number][]} bars The first is ours.
 */
export function chart(title, bars) {
  const longest = Math.max(...bars.map(([, value]) => value));
  const rows = bars.map(([name, value], index) => {
    const [y, width] = [44 + 30 * index, Math.max(2, Math.round((420 * value) / longest))];
    return `  <text x="84" y="${y + 15}" text-anchor="end">${name}</text>
  <rect x="94" y="${y}" width="${width}" height="20" rx="3" fill="${index ? '#9aa4b2' : '#2f6feb'}"/>
  <text x="${102 + width}" y="${y + 15}">${value.toFixed(0)} ms</text>`;
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="${54 + 30 * bars.length}" font-family="sans-serif" font-size="14" fill="#1f2328" role="img">
  <title>${title}</title>
  <rect width="100%" height="100%" rx="6" fill="#fff"/>
  <text x="16" y="26" font-weight="bold">${title}</text>
${rows.join('\n')}
</svg>
`;
}
