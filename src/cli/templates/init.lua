hooks.on("onDamageResourceRequested", function(e)
	if e.player then
		e.damage = e.damage * config.multiplier
	end
end)
