-- Who is in which clan. A clan is a team, so the rules themselves share its claims and locks.
-- Storage: "clan/<TAG>" holds a Clan, and "member/<id>" a player's tag.

local GROUP_PREFIX = "clan-"

local roster = {}

---@class Clan
---@field tag string
---@field group string Never used again, so a later clan with this tag inherits nothing.
---@field members string[] Ids: the leader's, and then the others by when they joined.
---@field invites table<string, number> By id, the `os.time()` at which each lapses.

---@param tag string
---@return Clan?
function roster.find(tag)
	return storage.get("clan/" .. tag:upper())
end

---@param id string
---@return Clan?
function roster.clanOf(id)
	local tag = storage.get("member/" .. id)
	return tag and roster.find(tag)
end

---@param clan Clan
function roster.save(clan)
	storage.set("clan/" .. clan.tag, #clan.members > 0 and clan or nil)
end

--- Sets their team and tag, which may have changed while they were offline.
---@param player Player
function roster.dress(player)
	local clan = roster.clanOf(player.id)
	if clan then
		player.group = clan.group
	elseif player.group and player.group:sub(1, #GROUP_PREFIX) == GROUP_PREFIX then
		player.group = nil
	end
	player:setTag(clan and clan.tag, { color = config.color })
end

---@param clan Clan
---@param player Player
function roster.add(clan, player)
	clan.invites[player.id] = nil
	table.insert(clan.members, player.id)
	roster.save(clan)
	storage.set("member/" .. player.id, clan.tag)
	roster.dress(player)
	for _, piece in ipairs(world.barricades({ owner = player })) do
		piece.group = clan.group
	end
end

--- Their pieces go with them. If they led, the longest-standing member now does.
---@param clan Clan
---@param id string
function roster.remove(clan, id)
	table.remove(clan.members, table.find(clan.members, id))
	roster.save(clan)
	storage.delete("member/" .. id)
	for _, piece in ipairs(world.barricades({ owner = id, group = clan.group })) do
		piece.group = nil
	end
	local player = world.player(id)
	if player then
		roster.dress(player)
	end
end

---@param tag string
---@param leader Player
---@return Clan
function roster.create(tag, leader)
	local clan = { tag = tag:upper(), group = GROUP_PREFIX .. storage.add("founded", 1), members = {}, invites = {} }
	roster.add(clan, leader)
	return clan
end

return roster
