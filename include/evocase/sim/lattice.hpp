#pragma once

// The sliding-square robot, its language, its worlds and their files.

#include <evocase/genome/gp.hpp>
#include <evocase/sim/lattice/competition.hpp>
#include <evocase/sim/lattice/files.hpp>
#include <evocase/sim/lattice/guarded.hpp>
#include <evocase/sim/lattice/passage.hpp>
#include <evocase/sim/lattice/results.hpp>
#include <evocase/sim/lattice/winnable.hpp>
