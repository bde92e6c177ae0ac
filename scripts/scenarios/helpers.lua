-- What the scenarios in this folder share.
local helpers = {}

function helpers.hold(player, item, options)
	player:give(item, 1, options)
	assert(player:equip(item))
	return player
end

-- "ok", or the code of an action's refusal.
function helpers.code(ok, code)
	return ok and "ok" or code
end

-- The units of an item, or of any, that lie on the ground.
function helpers.dropped(name)
	local total = 0
	for _, drop in ipairs(world.dropsNear(vector.zero, 1000)) do
		total = total + ((not name or drop.asset.name == name) and drop.count or 0)
	end
	return total
end

-- A list that gains every event of a hook from now on, or one field of each.
function helpers.record(hook, field)
	local events = {}
	hooks.on(hook, function(e)
		table.insert(events, field and e[field] or e)
	end)
	return events
end

function helpers.cancel(hook, reason)
	return hooks.on(hook, function(e)
		e:cancel(reason)
	end)
end

-- The names of the events that clients would have got since the last call.
function helpers.events(sim)
	local names = {}
	for _, event in ipairs(sim:events()) do
		table.insert(names, event.event)
	end
	return names
end

function helpers.fill(player, item)
	repeat
		local fitted = player:give(item, 100)
	until fitted < 100
	for _, drop in ipairs(world.dropsNear(player.position, 1)) do
		drop:remove()
	end
end

return helpers
