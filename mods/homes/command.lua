--- Adds a command that only players can run. `run` returns the key and values of the answer, if there is one.
---@param name string
---@param options CommandOptions
---@param run fun(player: Player, args: table): string?, table?
return function(name, options, run)
	commands.add(name, options, function(ctx)
		local player = ctx.player
		if not player then
			return ctx:refuse(lang.get("no_player"))
		end
		local key, values = run(player, ctx.args)
		if key then
			ctx:reply(lang.get(key, values, player))
		end
	end)
end
