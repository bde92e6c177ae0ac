-- Export: tagOf(id) -> the tag of a player's clan, or nil

local roster = require("./roster")

assert(config.color:match("^#%x%x%x%x%x%x$"), "the setting `color` must be like #66ccff")

---@type CommandArg[]
local TAG = { { name = "tag" } }
---@type CommandArg[]
local MEMBER = { { name = "member", type = "account" } }

---@param clan Clan
---@param key string
---@param id string? Whom it is about.
local function announce(clan, key, id)
	for _, memberId in ipairs(clan.members) do
		local member = world.player(memberId)
		if member then
			lang.tell(member, key, { tag = clan.tag, name = id and world.playerName(id) })
		end
	end
end

--- `run` returns the key of a refusal, or nothing.
---@param name string
---@param who "outsider"|"member"|"leader"
---@param options CommandOptions
---@param run fun(player: Player, clan: Clan, args: table): string?
local function addCommand(name, who, options, run)
	commands.add("clan " .. name, options, function(ctx)
		local player = ctx.player
		local clan = player and roster.clanOf(player.id)
		local refusal
		if not player then
			refusal = "no_player"
		elseif who == "outsider" and clan then
			refusal = "in_clan"
		elseif who ~= "outsider" and not clan then
			refusal = "no_clan"
		elseif who == "leader" and clan and clan.members[1] ~= player.id then
			refusal = "not_leader"
		else
			refusal = run(player, clan --[[@as Clan]], ctx.args)
		end
		if refusal then
			ctx:refuse(lang.get(refusal, nil, player))
		end
	end)
end

addCommand("create", "outsider", { description = "Founds a clan", args = TAG }, function(player, _, args)
	if not args.tag:match("^%w%w%w?%w?%w?%w?$") then
		return "bad_tag"
	end
	if roster.find(args.tag) then
		return "taken"
	end
	announce(roster.create(args.tag, player), "created")
end)

addCommand("invite", "leader", {
	description = "Invites a player to your clan",
	args = { { name = "player", type = "player" } },
}, function(player, clan, args)
	for id, lapsesAt in pairs(clan.invites) do
		if lapsesAt <= os.time() then
			clan.invites[id] = nil
		end
	end
	local guest = args.player
	if table.find(clan.members, guest.id) then
		return "member"
	elseif clan.invites[guest.id] then
		return "already_invited"
	elseif #clan.members >= config.max_members then
		return "full"
	end
	clan.invites[guest.id] = os.time() + config.invite_time
	roster.save(clan)
	lang.tell(guest, "invitation", { name = player, tag = clan.tag })
	lang.tell(player, "invited", { name = guest })
end)

addCommand("join", "outsider", { description = "Accepts an invitation", args = TAG }, function(player, _, args)
	local clan = roster.find(args.tag)
	if not clan or (clan.invites[player.id] or 0) <= os.time() then
		return "not_invited"
	end
	if #clan.members >= config.max_members then
		return "full"
	end
	roster.add(clan, player)
	announce(clan, "joined", player.id)
end)

addCommand("leave", "member", { description = "Leaves your clan, with your pieces", args = {} }, function(player, clan)
	local wasLeader = clan.members[1] == player.id
	announce(clan, "left", player.id)
	roster.remove(clan, player.id)
	if wasLeader then
		announce(clan, "leads", clan.members[1])
	end
end)

addCommand("kick", "leader", { description = "Puts a member out", args = MEMBER }, function(player, clan, args)
	if args.member == player.id or not table.find(clan.members, args.member) then
		return "not_member"
	end
	announce(clan, "kicked", args.member)
	roster.remove(clan, args.member)
end)

addCommand("leader", "leader", { description = "Hands the lead over", args = MEMBER }, function(player, clan, args)
	local place = table.find(clan.members, args.member)
	if args.member == player.id or not place then
		return "not_member"
	end
	table.remove(clan.members, place)
	table.insert(clan.members, 1, args.member)
	roster.save(clan)
	announce(clan, "leads", args.member)
end)

addCommand("disband", "leader", { description = "Ends your clan", args = {} }, function(_, clan)
	announce(clan, "disbanded")
	while #clan.members > 0 do
		roster.remove(clan, clan.members[1])
	end
end)

commands.add("clan info", {
	description = "Lists a clan's members",
	args = { { name = "tag", optional = true } },
}, function(ctx)
	local tag = ctx.args.tag
	local clan
	if tag then
		clan = roster.find(tag)
	elseif ctx.player then
		clan = roster.clanOf(ctx.player.id)
	end
	if not clan then
		return ctx:refuse(lang.get(tag and "unknown" or "no_clan", nil, ctx.player))
	end
	local names = {}
	for _, id in ipairs(clan.members) do
		table.insert(names, world.playerName(id) or id)
	end
	ctx:reply(lang.get("info", { tag = clan.tag, name = names[1], members = table.concat(names, ", ") }, ctx.player))
end)

mods.export("tagOf", function(id)
	return storage.get("member/" .. id)
end)

hooks.on("onLoad", function()
	for _, player in ipairs(world.players()) do
		roster.dress(player)
	end
end)

-- First, so that other mods see the right team.
hooks.on("onPlayerJoined", function(e)
	roster.dress(e.player)
end, { priority = 100 })

if not config.friendly_fire then
	hooks.on("onDamagePlayerRequested", function(e)
		local attacker = e.attacker
		if not attacker or attacker == e.player then
			return
		end
		local tag = storage.get("member/" .. e.player.id)
		if tag and tag == storage.get("member/" .. attacker.id) then
			e:cancel(lang.get("friendly_fire", nil, attacker))
		end
	end)
end
