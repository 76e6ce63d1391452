// Frames to the client's elements. A frame is rows of [text, style] spans, as in art/frame.py.

function span({ Text }, [text, style]) {
  const words = style.split(' ')
  const color = words.find(word => word.startsWith('#'))
  return Text({
    ...(color && { color }),
    ...(words.includes('bold') && { bold: true }),
    ...(words.includes('dim') && { dimColor: true }),
    ...(words.includes('italic') && { italic: true }),
    children: [text],
  })
}

export function block(ui, frame, place = {}, wrap = 'truncate') {
  const children = frame.map(row => {
    const spans = row.filter(([text]) => text).map(each => (each[1] ? span(ui, each) : each[0]))
    return ui.Text({ wrap, children: spans.length ? spans : [' '] })
  })
  return ui.Box({ flexDirection: 'column', flexShrink: 0, ...place, children })
}

export function above(ui, output, body, bubble, paddingRight) {
  const parts = [block(ui, bubble), block(ui, body)]
  const pet = ui.Box({ alignItems: 'center', flexShrink: 0, children: parts })
  const children = [block(ui, output, { flexShrink: 1, marginLeft: output.length && 2 }), pet]
  return ui.Box({ justifyContent: 'space-between', alignItems: 'flex-end', paddingRight, children })
}

// A cell in the flow is cut to the prompt's height, so reserve the width and float the frames.
export function beside(ui, body, bubble, width) {
  const place = { position: 'absolute', right: width, anchor: 'above' }
  // The transcript shows through a float's spaces, but not through no-break ones.
  const opaque = bubble.map(row => row.map(([text, style]) => [text.replaceAll(' ', '\xa0'), style]))
  const words = bubble.length ? [block(ui, opaque, place)] : []
  const children = [block(ui, body, { position: 'absolute', right: 0, bottom: 0 }), ...words]
  return ui.Box({ width, height: 1, children })
}

export function plain(frame) {
  return frame.map(row => row.map(([text]) => text).join('').trimEnd()).join('\n')
}
