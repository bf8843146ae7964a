#pragma once

// The processes that a command runs in: MPI ranks if the build found MPI, or else just this one.

#include <evocase/exec/any_executor.hpp>
#include <evocase/exec/threads.hpp>

#include <CLI/CLI.hpp>

#include <cstddef>
#include <cstdio>
#include <exception>

#ifdef EVOCASE_WITH_MPI
#include <evocase/exec/mpi.hpp>

using Machine = evocase::Mpi;

/// Calls `work(machine)` on every rank, and ends them all if it throws on one.
template <class Work>
void on_machine(std::size_t threads, Work work) {
    const evocase::MpiSession session;
    const Machine machine{evocase::Threads{threads}};
    try {
        work(machine);
    } catch (const CLI::RuntimeError&) {
        throw;
    } catch (const evocase::RankError&) {
        if (machine.rank() == 0) throw;
        throw CLI::RuntimeError{};
    } catch (const std::exception& error) {
        if (machine.ranks() == 1) throw;
        fmt::print(stderr, "rank {}: {}\n", machine.rank(), error.what());
        machine.abort(1);
    }
}
#else
struct Machine : evocase::Threads {
    using Threads::Threads;
    int rank() const { return 0; }
    int largest(int value) const { return value; }
    void together(evocase::FunctionRef<void()> task) const { task(); }
};

template <class Work>
void on_machine(std::size_t threads, Work work) {
    work(Machine{threads});
}
#endif
