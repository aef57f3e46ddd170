"""Screens that are played on the map. Each gives `play.turns` a `Mode`."""
