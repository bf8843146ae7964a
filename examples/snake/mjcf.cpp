// evocase-snake mjcf: a robot in a corridor as a MuJoCo model.

#include "engine.hpp"
#include "scene.hpp"

#include <evocase/sim/snake/mujoco/mjcf.hpp>

#include <CLI/CLI.hpp>

#include <memory>
#include <string>

namespace {

using namespace evocase;

struct MjcfOptions {
    SceneOptions scene;
    snake::MujocoOptions mujoco;
    std::string servos = "actuator";
};

void print_mjcf(const MjcfOptions& options) {
    using snake::ServoModel;
    const auto servos =
        options.servos == "actuator" ? ServoModel::actuator : ServoModel::constraint;
    const SceneOptions& scene = options.scene;
    fmt::print("{}", snake::to_mjcf(scene.robot, scene.corridor(), options.mujoco, servos));
}

}  // namespace

void add_mjcf_command(CLI::App& app) {
    const auto options = std::make_shared<MjcfOptions>();
    CLI::App& command =
        *app.add_subcommand("mjcf", "Print a robot in a corridor as a MuJoCo model");
    options->scene.add_to(command);
    add_mujoco_options(command, options->mujoco);
    command
        .add_option("--servos", options->servos,
                    "actuator works in any viewer; constraint is what --engine mujoco loads")
        ->check(CLI::IsMember({"actuator", "constraint"}))
        ->capture_default_str()
        ->group("MuJoCo");
    command.callback([options] { print_mjcf(*options); });
}
