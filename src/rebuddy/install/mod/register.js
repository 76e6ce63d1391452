// Forwards events to rebuddy's Python core and plays the frames that come back. No rules, no art.
// No hook here waits for the core, except the one that answers our own command.
// The client only lets `$` be passed to functions of this file, so all that uses it is here.
import { above, beside, block, plain } from './draw.js'
import { COMMANDS, CORE } from './setup.js'

const SPRITE_COLUMNS = 12
const CALL_TIMEOUT_MS = 30_000
const COMMAND_TIMEOUT_MS = 600_000
const POLL_MS = 2500
const RETRY_MS = [200, 2000, 10_000, 60_000]
const PEEK_MS = 12_000
const MAX_QUEUED = 200
const MAX_OUTPUTS = 100
const MAX_TEXT = 100_000 // characters sent from each end of a tool's input or output

const window = `mod-${Math.random().toString(36).slice(2)}`
const outputs = new Map() // what each of our commands showed, by the mark left in the transcript
let isInteractive = false
let work = '' // the start of the latest prompt, for the model voice; only ever in memory

// ---- The core: one request at a time, to a long-lived child or to a process each.

const queue = []
let isPumping = false
let child = null // { token, answer }; false where the client cannot hold one
let failures = 0

function tell($, request = {}) {
  const isRedundant = !Object.keys(request).length && queue.length
  if (isRedundant || queue.length >= MAX_QUEUED) return
  queue.push(request)
  if (!isPumping) void pump($)
}

async function pump($) {
  isPumping = true
  while (queue.length) {
    const request = queue.shift()
    try {
      obey($, await call($, JSON.stringify({ ...request, window, ...room() }, clip) + '\n'))
      failures = 0
    } catch (error) {
      // The event is dropped, since it may have been counted. The next request tries again.
      $.ui.log(`the core failed: ${error}`, { to: 'debug' })
      if (failures > 1) setScene($, null)
      $.clock.after(RETRY_MS[Math.min(failures++, RETRY_MS.length - 1)], () => {
        isPumping = false
        if (queue.length) void pump($)
        else tell($)
      })
      return
    }
  }
  isPumping = false
}

function clip(_, value) {
  const isLong = typeof value === 'string' && value.length > 2 * MAX_TEXT
  return isLong ? `${value.slice(0, MAX_TEXT)}\n${value.slice(-MAX_TEXT)}` : value
}

async function call($, line) {
  child ??= await open($)
  if (!child) {
    const run = await $.process.run([...CORE, 'core'], { stdin: line, timeoutMs: CALL_TIMEOUT_MS })
    return JSON.parse(run.stdout.trim().split('\n').find(reply => !JSON.parse(reply).stale))
  }
  const held = child
  const timer = $.clock.after(CALL_TIMEOUT_MS, () => close($, held))
  try {
    const answered = new Promise(resolve => (held.answer = resolve))
    await $.process.send({ token: held.token, text: line }).catch(() => close($, held))
    return (await answered) ?? Promise.reject(new Error('it exited'))
  } finally {
    timer.cancel()
  }
}

async function open($) {
  try {
    const held = await $.process.open({ argv: [...CORE, 'core'] }).then(({ token }) => ({ token }))
    void listen($, held)
    return held
  } catch (error) {
    if (error instanceof TypeError) return false // an older client
    throw error
  }
}

async function listen($, held) {
  let buffer = ''
  try {
    for (let piece; !(piece = await $.process.read({ token: held.token })).exit; ) {
      if (piece.stream !== 'stdout') continue
      const lines = (buffer + piece.text).split('\n')
      buffer = lines.pop()
      for (const reply of lines.map(line => JSON.parse(line))) {
        if (reply.stale) tell($)
        else held.answer?.(reply)
      }
    }
  } catch (error) {
    $.ui.log(`lost the core: ${error}`, { to: 'debug' })
  }
  close($, held)
  tell($)
}

function close($, held) {
  if (child === held) child = null
  held.answer?.(null)
  $.process.close({ token: held.token }).catch(() => {})
}

function obey($, reply) {
  if ('scene' in reply) setScene($, reply.scene)
  else askAgain($, RETRY_MS[2]) // it has logged why
  if (reply.ask) void relay($, reply.ask)
  if (reply.watch && child === false) watch($, reply.watch)
}

// With no child to say when a shell or another window has changed something, look at the files.
let watcher = null
function watch($, files) {
  let seen = null
  watcher ??= $.clock.every(POLL_MS, async () => {
    const stats = await Promise.all(files.map(file => $.fs.stat(file).catch(() => ({}))))
    const stamps = stats.map(stat => stat.mtimeMs).join()
    if (stamps !== seen) tell($)
    seen = stamps
  })
}

async function askModel($, { system, prompt, timeoutMs }) {
  const request = { model: 'haiku', system, prompt, maxTokens: 120, timeoutMs }
  return (await $.model.complete(request).catch(() => ({}))).text ?? null
}

async function relay($, ask) {
  tell($, { ticket: ask.ticket, answer: await askModel($, ask) })
}

// ---- The player: redraws are the cost, so it wakes only when the frame changes.

let scene = null
let body = null // the frame on screen
let intros = 0 // that are playing
let frameTimer = null
let sceneTimer = null
let band = { columns: 80, rows: 8 }
let cell = null // the room beside the prompt, where the client offers enough

function bubbleNow() {
  return (!intros && scene?.bubble) || []
}

function room() {
  return cell ?? band
}

// Only the places that read DRAWN are drawn again. `invalidate` would also redraw every card
// in the transcript, at every frame.
const DRAWN = { plugin: 'rebuddy', key: 'drawn' }
let drawings = 0
function redraw($) {
  $.state.set(DRAWN, ++drawings).catch(() => $.ui.invalidate('ui.render'))
}

function askAgain($, ms) {
  sceneTimer?.cancel()
  if (ms) sceneTimer = $.clock.after(ms, () => tell($))
}

function setScene($, next) {
  const differs = key => JSON.stringify(next?.[key]) !== JSON.stringify(scene?.[key])
  const [isNewReel, isNewBubble] = [differs('reel'), differs('bubble')]
  scene = next
  askAgain($, next?.until && Math.min(Math.max(50, next.until - Date.now() + 20), 3_600_000))
  if (intros) return
  if (isNewReel) play($, next?.reel ?? [], 0)
  else if (isNewBubble) redraw($)
}

function play($, reel, index) {
  frameTimer?.cancel()
  const [frame, ms] = reel[index] ?? []
  body = frame ?? null
  redraw($)
  if (reel.length > 1) frameTimer = $.clock.after(ms, () => play($, reel, (index + 1) % reel.length))
}

// An egg, in place of the scene. Its last frame is held until the promise settles.
async function playOnce($, reel, until) {
  intros++
  for (const step of reel) {
    play($, [step], 0)
    await new Promise(resolve => $.clock.after(step[1], resolve))
  }
  await until
  if (!--intros) play($, scene?.reel ?? [], 0)
}

function measure($, change) {
  const before = JSON.stringify([room(), !cell])
  change()
  if (JSON.stringify([room(), !cell]) === before) return
  $.ui.invalidate('ui.render')
  tell($)
}

// ---- Commands.

async function slash($, request) {
  const init = { stdin: JSON.stringify(request), timeoutMs: COMMAND_TIMEOUT_MS }
  return JSON.parse((await $.process.run([...CORE, 'slash'], init)).stdout)
}

async function runCommand($, e) {
  const columns = Math.max(20, (e.presentation?.columns ?? 80) - 6)
  const seed = Math.floor(Math.random() * 2 ** 32)
  const request = { command: e.command, args: e.args, window, columns, seed }
  try {
    let reply = await slash($, request)
    const answered = reply.question && askModel($, reply.question)
    if (isInteractive && reply.intro.length) await playOnce($, reply.intro, answered)
    if (answered) reply = await slash($, { ...request, answer: await answered })
    if (reply.ask) void relay($, reply.ask)
    return reply.frame
  } catch (error) {
    $.ui.log(`the command failed: ${error}`, { to: 'debug' })
    return [[['The pet could not be started; run `rebuddy doctor` in a shell.', '']]]
  } finally {
    if (isInteractive) tell($)
  }
}

// Mid-turn, the client holds a command's output back until the turn ends. Show it meanwhile.
let peek = null
let isMidTurn = false
function setPeek($, frame) {
  if (peek === frame) return
  peek = frame
  $.ui.invalidate('ui.render')
  if (frame) $.clock.after(PEEK_MS, () => peek === frame && setPeek($, null))
}

function report($, payload, more = {}) {
  if (isInteractive) tell($, { payload, work, ...more })
}

function isAddressed(text) {
  if (!scene?.address) return false
  const { pattern, reach } = scene.address
  const ends = text.length > 2 * reach ? `${text.slice(0, reach)}_${text.slice(-reach)}` : text
  return new RegExp(pattern, 'i').test(ends)
}

export function register(on) {
  on('session.start', async ($, e, next) => {
    // Other names come from a SKILL.md: recent clients ignore a command registered as `buddy`.
    const spec = { name: 'rebuddy', description: 'Your pet', argumentHint: '[pet|say|off|help]' }
    await $.command.register({ ...spec, immediate: true }).catch(() => {})
    isInteractive = e.isInteractive
    report($, { hook_event_name: 'SessionStart' })
    return next(e)
  })

  on('command.run', { command: COMMANDS }, async ($, e) => {
    const frame = await runCommand($, e)
    if (!isInteractive) return { text: plain(frame) }
    if (isMidTurn) setPeek($, frame)
    // Older clients, and any client mid-turn, show this text to the model. So it is only a mark,
    // and the CommandOutput hook draws the real output in its place.
    const mark = `#${Math.random().toString(36).slice(2, 8)}`
    outputs.set(mark, frame)
    if (outputs.size > MAX_OUTPUTS) outputs.delete(outputs.keys().next().value)
    return { text: mark, isTextDisplayOnly: true }
  })

  on('prompt.submit', ($, e, next) => {
    const isTyped = !e.isMeta && !e.command && ['composer', 'bridge'].includes(e.origin?.kind)
    const addressed = isTyped && isAddressed(e.text)
    if (isTyped) work = e.text.slice(0, 500)
    report($, { hook_event_name: 'UserPromptSubmit' }, { addressed })
    return next(addressed ? { ...e, context: [...(e.context ?? []), scene.address.note] } : e)
  })

  on('turn.start', ($, e, next) => {
    if (!e.agentId) isMidTurn = true
    return next(e)
  })

  on('turn.complete', ($, e, next) => {
    if (e.agentId) return next(e)
    isMidTurn = false
    setPeek($, null)
    report($, { hook_event_name: e.reason === 'answer' ? 'Stop' : 'StopFailure' })
    return next(e)
  })

  // Not tool.call: on older clients, merely hooking it breaks Bash in worktree subagents.
  on('classic.PostToolUse', forward)
  on('classic.PostToolUseFailure', forward)
  on('classic.Notification', forward)
  on('classic.PreCompact', forward)

  // A pattern, because naming session.state stops the mod from loading on clients that lack it.
  let isWaiting = false
  on('session.*', { status: ['busy', 'waiting'] }, ($, e, next) => {
    const wasWaiting = isWaiting
    isWaiting = e.waitingFor === 'permission prompt'
    const asking = { hook_event_name: 'Notification', notification_type: 'permission_prompt' }
    if (isWaiting || wasWaiting) report($, isWaiting ? asking : { hook_event_name: 'Resumed' })
    return next(e)
  })

  on('ui.render', { component: 'AbovePrompt' }, async ($, e, next) => {
    // Older clients draw their [-] button over the band, not beside it.
    const margin = e.props.bodyColumns < e.viewport.columns ? 0 : 4
    measure($, () => {
      const rows = Math.min(e.props.maxRows, e.viewport.rows >> 1)
      band = { columns: e.props.bodyColumns - margin, rows }
      if (!e.viewport.isFullscreen) cell = null
    })
    if (!cell) await $.state.get(DRAWN)
    const isHere = body && !cell
    if (!(isHere || peek) || e.props.hasSurvey) return next(e)
    const [pet, bubble] = isHere ? [body, bubbleNow()] : [[], []]
    return above($.ui.resolve(e), peek ?? [], pet, bubble, margin)
  })

  on('ui.render', { component: 'BesidePrompt' }, async ($, e, next) => {
    const { maxColumns, floatColumns, floatRows } = e.props
    const offered = { columns: floatColumns, rows: floatRows + 1 }
    measure($, () => (cell = maxColumns >= SPRITE_COLUMNS ? offered : null))
    if (cell) await $.state.get(DRAWN)
    if (!body || !cell) return next(e)
    return beside($.ui.resolve(e), body, bubbleNow(), SPRITE_COLUMNS)
  })

  on('ui.render', { component: 'CommandOutput' }, ($, e, next) => {
    const mark = COMMANDS.includes(e.props.command) && e.props.text.match(/#\w+$/)?.[0]
    if (!mark) return next(e)
    const frame = outputs.get(mark) ?? [[['(shown earlier)', 'dim']]]
    return block($.ui.resolve(e), frame, { marginLeft: 2 }, 'wrap')
  })
}

function forward($, e, next) {
  report($, e)
  return next(e)
}
