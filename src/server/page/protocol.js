// The shapes of the server's messages, for the type checker. docs/protocol.md describes them.

/** @typedef {[number, number, number]} Vec */
/** @typedef {{ kind: string, id: number }} Handle */

/**
 * Which of the optional fields a thing has follows from its kind.
 * @typedef {Handle & {
 *   position: Vec, asset?: number, name?: string, health?: number, held?: number | null, count?: number,
 *   remaining?: number, rotation?: Vec, size?: Vec, owner?: string | null, amount?: number, capacity?: number,
 *   broken?: boolean, volume?: string, water_type?: string, material?: string, slot?: string | null,
 * }} Thing
 */

/**
 * @typedef {{
 *   name: string, display_name: string, tags: string[], size?: Vec, health?: number, forage?: boolean,
 *   harvests?: number, by_holding?: boolean, action_text?: string | null, uses?: string[],
 *   barricade?: { build: string, size: Vec, health: number } | null,
 * }} Asset
 */

/**
 * @typedef {{
 *   type: "world", items: Asset[], resources: Asset[], nodes: Asset[],
 *   map: { name: string, min: [number, number], max: [number, number], sea_level: number | null, spawns: Vec[] },
 *   rules: { max_speed: number, claim_radius: number, safezone_radius: number, spawn_radius: number },
 * }} WorldMessage
 */

/** @typedef {{ slot: number, asset: number, count: number, quality: number, water_type: string }} Slot */

/**
 * @typedef {{
 *   account: string, position: Vec, xp: number, action: string | null, vehicle: number | null,
 *   selected: number | null, slots: Slot[],
 *   vitals: { health: number, food: number, water: number, virus: number, stamina: number, bleeding: boolean, broken: boolean },
 * }} You
 */

/**
 * @typedef {{ event: "message", player: number | null, text: string }
 *   | { event: "hud", owner: string, text: string }
 *   | { event: "refused", action: string, code: string, message: string }
 *   | { event: "animation", player: number, position: Vec, name: string, seconds: number }
 *   | { event: "hit", position: Vec, damage: number }
 *   | { event: "explosion", position: Vec, radius: number }
 *   | { event: "effect" | "felled" | "revived", position: Vec }} GameEvent
 */

/**
 * @typedef {{
 *   type: "update", tick: number, time_of_day: number, raining: boolean, left: [number, number][],
 *   entered: [number, number][], gone: Handle[], things: Thing[], events: GameEvent[], you: You | null,
 * }} Update
 */

/** @typedef {{ type: "welcome", operator: boolean, player: number | null, name: string | null, token: string | null }} Welcome */
/** @typedef {{ type: "result", id: number, ok: boolean, code?: string, message?: string, output?: string, position?: Vec, rotation?: Vec }} Result */
/** @typedef {{ type: "closed", code: string, message: string }} Closed */
/** @typedef {{ name: string, state: string, problem: string | null, memory: number, calls: number, time_ms: number, faults: number }} ModStatus */

/**
 * @typedef {{
 *   hook: string, by: string, place: string, subject: string, cancelled: string | null, fault: string | null,
 *   edits: { field: string, from: string, to: string }[],
 * }} Trace
 */

/**
 * @typedef {{
 *   type: "status", log: { level: string, source: string, text: string }[], traces: Trace[], tick_ms: number[],
 *   mods: ModStatus[] | null,
 * }} Status
 */

/** @typedef {Welcome | WorldMessage | Update | Result | Closed | Status | { type: "error", message: string }} Message */

export const PROTOCOL = 1;
