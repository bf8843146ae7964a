"""The Santa Fe ant and the 11-multiplexer in DEAP, with the settings of ../gp.cpp.

Usage: deap_gp.py ant|multiplexer|multiplexer-columns PROGRAMS GENERATIONS
Prints the programs bred and scored for each second of CPU time, and their mean size.
"""

import operator
import pathlib
import random
import re
import sys
import time

from deap import algorithms, base, creator, gp, tools


class Ant:
    STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]

    def __init__(self):
        source = pathlib.Path(__file__).resolve().parents[3] / "examples/gp/santa_fe.hpp"
        rows = re.findall(r'"([.#]{32})"', source.read_text())
        self.trail = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "#"}

    def forage(self, routine):
        self.food = set(self.trail)
        self.x = self.y = self.heading = self.steps = 0
        while self.steps < 600:
            routine()
        return len(self.trail) - len(self.food)

    def ahead(self):
        dx, dy = self.STEPS[self.heading]
        return (self.x + dx) % 32, (self.y + dy) % 32

    def move(self):
        self.x, self.y = place = self.ahead()
        if self.steps < 600:
            self.food.discard(place)
        self.steps += 1

    def left(self):
        self.heading = (self.heading + 3) % 4
        self.steps += 1

    def right(self):
        self.heading = (self.heading + 1) % 4
        self.steps += 1


def in_turn(*parts):
    def run():
        for part in parts:
            part()

    return run


def ant_problem():
    ant = Ant()
    language = gp.PrimitiveSet("ant", 0)
    language.addPrimitive(lambda a, b: lambda: a() if ant.ahead() in ant.food else b(), 2, "if_food_ahead")
    language.addPrimitive(in_turn, 2, "prog2")
    language.addPrimitive(in_turn, 3, "prog3")
    for action in (ant.move, ant.left, ant.right):
        language.addTerminal(action)
    return language, ant.forage


def multiplexer_problem(by_columns):
    """Row by row, as is usual in DEAP, or with each column in one integer, as evocase's example."""
    rows = [[row >> line & 1 for line in range(11)] for row in range(2048)]
    outputs = [row[3 + row[0] + 2 * row[1] + 4 * row[2]] for row in rows]
    language = gp.PrimitiveSet("multiplexer", 11)
    language.addPrimitive(operator.and_, 2)
    language.addPrimitive(operator.or_, 2)
    if not by_columns:
        language.addPrimitive(operator.not_, 1)
        language.addPrimitive(lambda test, a, b: a if test else b, 3, "choose")
        return language, lambda f: sum(f(*row) == output for row, output in zip(rows, outputs))

    def pack(bits):
        return sum(bit << place for place, bit in enumerate(bits))

    columns, wanted, ones = [pack(column) for column in zip(*rows)], pack(outputs), 2**2048 - 1
    language.addPrimitive(lambda a: a ^ ones, 1, "negate")
    language.addPrimitive(lambda test, a, b: b ^ (test & (a ^ b)), 3, "choose")
    return language, lambda f: 2048 - (f(*columns) ^ wanted).bit_count()


def cross_at_functions(first, second):
    """As evocase crosses. DEAP 1.3's cxOnePointLeafBiased fails under Python 3.11."""
    points = [[index for index, node in enumerate(tree) if node.arity] for tree in (first, second)]
    if all(points):
        a, b = first.searchSubtree(random.choice(points[0])), second.searchSubtree(random.choice(points[1]))
        first[a], second[b] = second[b], first[a]
    return first, second


def main(name, programs, generations):
    language, score = ant_problem() if name == "ant" else multiplexer_problem(name.endswith("columns"))
    sizes = []

    def evaluate(tree):
        sizes.append(len(tree))
        return (score(gp.compile(tree, language)),)

    creator.create("Fitness", base.Fitness, weights=(1.0,))
    creator.create("Tree", gp.PrimitiveTree, fitness=creator.Fitness)
    limit = gp.staticLimit(operator.attrgetter("height"), 10)
    toolbox = base.Toolbox()
    toolbox.register("evaluate", evaluate)
    toolbox.register("select", tools.selTournament, tournsize=7)
    toolbox.register("mate", limit(cross_at_functions))
    toolbox.register("branch", gp.genHalfAndHalf, min_=1, max_=4)
    toolbox.register("mutate", limit(gp.mutUniform), expr=toolbox.branch, pset=language)

    random.seed(1)
    start = time.process_time()
    trees = [creator.Tree(gp.genHalfAndHalf(language, 2, 6)) for _ in range(programs)]
    algorithms.eaSimple(trees, toolbox, cxpb=0.8, mutpb=0.19, ngen=generations - 1, verbose=False)
    print(len(sizes) / (time.process_time() - start), sum(sizes) / len(sizes))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
