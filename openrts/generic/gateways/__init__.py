"""Gateways between areas: transport, sight, collisions and routes through them."""
