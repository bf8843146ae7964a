#pragma once

// Strongly typed genetic programming.

#include <evocase/genome/gp/language.hpp>
#include <evocase/genome/gp/prune.hpp>
#include <evocase/genome/gp/subtree.hpp>
