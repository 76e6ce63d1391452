// Draws the bubble that floats beside the prompt, unless it would cover something.
import { block, frameOf } from './draw.js'

export default function Bubble({ bubble, said, isOnBar }, surface) {
  const isCovering = surface.beneath?.length > 0
  const isLaidOut = surface.columns > 0 // `beneath` is empty until then
  if (isLaidOut && isCovering !== isOnBar) surface.post({ said, isCovering })
  return block(surface.elements, isLaidOut && !isCovering ? frameOf(bubble) : [])
}
