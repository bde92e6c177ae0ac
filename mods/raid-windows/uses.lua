-- The ways to rob or upset a base without damaging it. These are left alone:
--   onRepairRequested, filling a tank         help the owner
--   onTrapTriggerRequested                    a base may always defend itself
--   onSalvageBarricadeRequested               only the owner and their group can
--   onPickUpRequested                         a drop is nobody's

---@param entity Entity?
---@return Barricade?
local function asBarricade(entity)
	if entity and entity.type == "Barricade" then
		return entity --[[@as Barricade]]
	end
	return nil
end

---@param guard fun(e: any, barricade: Barricade?)
return function(guard)
	for _, hook in ipairs({ "onOpenStorageRequested", "onHarvestPlantRequested", "onModifySignRequested" }) do
		hooks.on(hook, function(e)
			guard(e, e.barricade)
		end)
	end

	-- A container may still be open when the window closes.
	hooks.on("onItemMoveRequested", function(e)
		guard(e, e.from.barricade or e.to.barricade)
	end)

	for _, hook in ipairs({ "onFuelTransferRequested", "onRefillRequested" }) do
		hooks.on(hook, function(e)
			if e.mode == "take" then
				guard(e, asBarricade(e.source))
			end
		end)
	end

	-- Doors, switches and beds have no request of their own.
	hooks.on("onUseRequested", function(e)
		local piece = asBarricade(e.target)
		if piece and (piece.open ~= nil or piece.on ~= nil or piece.asset.build == "bed") then
			guard(e, piece)
		end
	end)
end
