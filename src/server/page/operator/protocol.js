// The shapes of what only operators get, for the type checker. docs/protocol.md describes them.

/** @import { Vec, You } from "../net/protocol.js" */

/** @typedef {{ time: number, level: string, source: string, text: string }} LogLine */

/**
 * @typedef {{
 *   time: number, hook: string, by: string, place: string, subject: string,
 *   cancelled: string | null, fault: string | null,
 *   edits: { field: string, from: string, to: string }[],
 * }} Trace
 */

/**
 * @typedef {{
 *   name: string, version: string | null, state: string, problem: string | null,
 *   fault: string | null, excerpt: { line: number, text: string, at_fault: boolean }[],
 *   memory: number, calls: number, time_ms: number, faults: number,
 * }} ModStatus
 */

/**
 * @typedef {{
 *   type: "status", log: LogLine[], traces: Trace[], tick_ms: number[], mods: ModStatus[] | null,
 * }} Status
 */

/**
 * @typedef {{
 *   id: number, name: string, account: string, position: Vec, health: number, admin: boolean,
 * }} PlayerRow
 */

/**
 * @typedef {{
 *   you: You, address: string | null, groups: string[], all_groups: string[],
 * }} PlayerDetails
 */

/**
 * @typedef {{
 *   path: string[], type: string, value: string | null, default: string | null,
 *   description: string, min?: number | null, max?: number | null, choices?: string[],
 *   names?: string | null,
 * }} Field
 */

/** @typedef {{ description: string, file: string, fields: Field[] }} SettingsForm */
/** @typedef {{ rows: { key: string, value: string }[], more: boolean, bytes: number }} StoragePage */

export {};
