"""Screens that are played on the map. Each but the review gives `play.turns` a `Mode`."""
