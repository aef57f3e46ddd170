"""The rules read slowly and literally, on names and dicts. It shares no code with the engine."""

import copy
import itertools
import math

COLOURS = ["red", "yellow", "green", "blue", "black", "white"]


class PlainGame:
    def __init__(self, board, setup):
        self.at, self.entry = board["spaces"], board["entry"]
        self.streets = {frozenset(p) for run in board["streets"] for p in itertools.pairwise(run)}
        self.players, self.aliens = list(setup["players"]), dict(setup["aliens"])
        self.levels, self.dash = dict(setup["levels"]), setup["dash"]
        self.chasing = dict(setup.get("chasing") or dict.fromkeys(self.aliens, 1))
        self.to_move, self.panic = setup.get("first", 1), setup.get("panic", 0)
        self.dawn, self.resting = setup.get("dawn"), setup.get("resting", [])
        self.outcome = "playing"

    def twin(self):
        twin = copy.copy(self)
        for name in ("players", "aliens", "levels", "chasing"):
            setattr(twin, name, copy.copy(getattr(self, name)))
        return twin

    @property
    def here(self):
        return self.players[self.to_move - 1]

    def neighbours(self, space):
        return [other for other in self.at if frozenset((space, other)) in self.streets]

    def steps(self, start, goal):
        reached, count = {start}, 0
        while goal not in reached:
            reached |= {end for street in self.streets if street & reached for end in street}
            count += 1
        return count

    def crowd(self, space):
        return list(self.aliens.values()).count(space)

    def outnumbered(self, space):
        return self.crowd(space) >= max(1, self.levels.get(space, 0))

    def actions(self):
        level = self.levels.get(self.here)
        found = [f"move {space}" for space in self.neighbours(self.here)]
        if level is not None and level < 6:
            found.append("alarm")
        if level is not None and level >= 2:
            found += [
                f"jump {s}" for s in self.levels if s != self.here and self.levels[s] == level
            ]
        return found

    def act(self, action):
        if self.dawn is not None:
            self.dawn -= 1
        if action == "alarm":
            self.levels[self.here] += 1
            if all(level >= 2 for level in self.levels.values()):
                self.outcome = "won"
        else:
            self.players[self.to_move - 1] = action.split()[1]
            if not self.dash and self.outnumbered(self.here):
                self.outcome = "caught"

    def cards(self):
        return [colour for colour in self.aliens if self.chasing[colour] == self.to_move]

    def mine(self):
        return [colour for colour in self.cards() if colour not in self.resting]

    def groups(self):
        spaces = dict.fromkeys(self.aliens[colour] for colour in self.mine())
        return [[colour for colour in self.mine() if self.aliens[colour] == s] for s in spaces]

    def angle(self, origin, end):
        """In degrees, anticlockwise as seen on the screen."""
        (x, y), (end_x, end_y) = self.at[origin], self.at[end]
        return math.degrees(math.atan2(y - end_y, end_x - x))

    def right_to_left(self, origin):
        way = self.steps(origin, self.here)
        exits = [s for s in self.neighbours(origin) if self.steps(s, self.here) == way - 1]
        arcs = []
        for rightmost in exits:
            turns = {
                s: (self.angle(origin, s) - self.angle(origin, rightmost)) % 360 for s in exits
            }
            width = max(turns.values())
            off = (self.angle(origin, rightmost) + width / 2 - self.angle(origin, self.here)) % 360
            arcs.append((round(width, 6), round(min(off, 360 - off), 6), rightmost, turns))
        turns = min(arcs, key=lambda arc: arc[:3])[3]
        return sorted(exits, key=turns.get)

    def wake(self, groups):
        groups = [group for group in groups if group[0] not in self.resting]
        if any(self.aliens[colour] == self.here for group in groups for colour in group):
            self.outcome = "caught"
        for group in groups:
            if self.outcome != "playing":
                return
            origin = self.aliens[group[0]]
            exits = [self.entry] if origin == "ufo" else self.right_to_left(origin)
            fewest = min(map(self.crowd, exits))
            goal = next(space for space in exits if self.crowd(space) == fewest)
            self.aliens.update(dict.fromkeys(group, goal))
            if goal in self.players and self.outnumbered(goal):
                self.outcome = "caught"
        if self.outcome == "playing" and self.dawn == 0:
            self.outcome = "dawn"
        if self.outcome == "playing":
            self.to_move = self.to_move % len(self.players) + 1

    def after(self, groups):
        twin = self.twin()
        twin.wake(groups)
        return twin

    def every_order(self):
        return [self.after(order) for order in itertools.permutations(self.groups())]

    def risk(self, action):
        acted, faces = self.twin(), len(self.cards()) + 2
        acted.act(action)
        if acted.outcome != "playing":
            return [faces * (acted.outcome == "caught"), faces]
        fatal = [acted.after([[colour]]).outcome == "caught" for colour in acted.mine()]
        return [sum(fatal) + all(end.outcome == "caught" for end in acted.every_order()), faces]
