// The shapes of the server's messages, for the type checker. docs/protocol.md describes them.

/** @import { Status } from "../operator/protocol.js" */

/** @typedef {[number, number, number]} Vec */
/** @typedef {{ kind: string, id: number }} Handle */
/** @typedef {{ text: string, color?: string }} Tag */

/**
 * Which of the optional fields a thing has follows from its kind.
 * @typedef {Handle & {
 *   position: Vec, rotation?: Vec, size?: Vec, radius?: number, asset?: number, name?: string,
 *   health?: number, held?: number | null, tags?: Tag[] | null,
 *   count?: number, label?: string, remaining?: number, hits?: number,
 *   owner?: string | null, owner_name?: string | null, group?: string | null,
 *   amount?: number, capacity?: number, broken?: boolean,
 *   storage?: boolean, open?: boolean, on?: boolean, powered?: boolean, locked?: boolean,
 *   text?: string, fuel?: number | boolean, ripe?: boolean, claimed_by?: string | null,
 *   trap?: boolean,
 *   volume?: string, water_type?: string, material?: string, block_players?: boolean,
 *   slot?: string | null,
 * }} Thing
 */

/**
 * An item, a resource or a node.
 * @typedef {{
 *   name: string, display_name: string, tags: string[], size?: Vec, health?: number,
 *   stack?: number, uses?: string[],
 *   melee?: { range: number, blades: number[], invulnerable: boolean } | null,
 *   barricade?: {
 *     build: string, size: Vec, health: number, vulnerable?: boolean, capacity?: number,
 *     wire_range?: number,
 *   } | null,
 *   forage?: boolean, blade?: number, by_fists?: boolean, by_any_melee?: boolean,
 *   harvests?: number, hits_per_harvest?: number | null, by_holding?: boolean,
 *   action_text?: string | null, needs?: string | null,
 * }} Asset
 */

/**
 * @typedef {{
 *   name: string, min: [number, number], max: [number, number], sea_level: number | null,
 *   spawns: Vec[], sea_reach?: number | null, objects?: number,
 *   bounds?: { min: [number, number], max: [number, number] } | null,
 *   locations?: { name: string, position: Vec }[],
 *   roads?: { width: number, surface: string, points: [number, number][] }[],
 *   chart?: { center: [number, number], size: [number, number], yaw: number } | null,
 * }} MapInfo
 */

/**
 * @typedef {{
 *   name: string, display_name: string, category: string | null,
 *   inputs: { asset: number, count: number }[], outputs: { asset: number, count: number }[],
 *   tools: number[], repairs: number | null, skill: string | null, level: number,
 *   stations: string[],
 * }} Blueprint
 */

/**
 * @typedef {{
 *   type: "world", map: MapInfo, items: Asset[], resources: Asset[], nodes: Asset[],
 *   blueprints?: Blueprint[],
 *   rules: {
 *     max_speed: number, claim_radius: number, safezone_radius: number, spawn_radius: number,
 *   },
 * }} WorldMessage
 */

/**
 * @typedef {{
 *   slot: number, asset: number, count: number, quality: number, water_type: string,
 *   label?: string, fuel?: number,
 * }} Slot
 */

/** @typedef {{ title: string, size: number, barricade: number | null, slots: Slot[] }} Opened */

/**
 * @typedef {{
 *   health: number, food: number, water: number, virus: number, stamina: number,
 *   bleeding: boolean, broken: boolean,
 * }} Vitals
 */

/**
 * @typedef {{
 *   account: string, group?: string | null, position: Vec, vitals: Vitals, xp: number,
 *   action: string | null, vehicle: number | null, selected: number | null, slots: Slot[],
 *   respawn_in?: number | null, speed?: number, opened?: Opened | null,
 *   skills?: Record<string, number>, stations?: string[],
 * }} You
 */

/** @typedef {string | number | boolean} MenuValue */

/**
 * @typedef {{
 *   id: string, label: string, type: string, default?: MenuValue | null, choices?: string[],
 *   min?: number | null, max?: number | null,
 * }} MenuField
 */

/**
 * @typedef {{
 *   id: string, label: string, detail?: string, item?: number | null, disabled: boolean,
 * }} MenuOption
 */

/**
 * @typedef {{
 *   serial: number, title: string, text?: string, fields?: MenuField[], options: MenuOption[],
 * }} Menu
 */

/** @typedef {{ position: Vec, text?: string, color?: string, radius?: number }} Marker */

/**
 * @typedef {{
 *   event: "message", player: number | null, text: string, color?: string,
 *   tags?: Tag[], body?: string, menu?: boolean,
 * }} ChatEvent
 */

/** @typedef {{ event: "hud", owner: string, text: string, bar?: number, color?: string }} HudEvent */
/** @typedef {{ event: "died", origin: string, killer: string | null }} DeathEvent */

/**
 * @typedef {ChatEvent | HudEvent | DeathEvent
 *   | { event: "menu", menu: Menu | null }
 *   | { event: "marker", key: string, marker: Marker | null }
 *   | { event: "refused", action: string, code: string, message: string }
 *   | { event: "animation", player: number, position: Vec, name: string, seconds: number }
 *   | { event: "hit", position: Vec, damage: number }
 *   | { event: "explosion", position: Vec, radius: number }
 *   | { event: "effect", position: Vec, name: string }
 *   | { event: "felled" | "revived", position: Vec }} GameEvent
 */

/**
 * @typedef {{
 *   type: "update", tick: number, time_of_day: number, raining: boolean,
 *   left: [number, number][], entered: [number, number][],
 *   gone: Handle[], things: Thing[], events: GameEvent[], you: You | null,
 * }} Update
 */

/**
 * @typedef {{
 *   type: "welcome", operator: boolean, player: number | null, name: string | null,
 *   token: string | null,
 * }} Welcome
 */

/**
 * @typedef {{
 *   type: "result", id: number, ok: boolean, code?: string, message?: string,
 *   output?: string, position?: Vec, rotation?: Vec, data?: unknown,
 * }} Result
 */

/** @typedef {{ type: "closed", code: string, message: string }} Closed */
/** @typedef {{ type: "error", id: number, message: string }} Unreadable */
/** @typedef {Welcome | WorldMessage | Update | Result | Closed | Unreadable | Status} Message */

export {};
