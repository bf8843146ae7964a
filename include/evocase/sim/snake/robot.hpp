#pragma once

#include <evocase/core/arithmetic.hpp>
#include <evocase/core/error.hpp>

#include <cstddef>
#include <cstdint>
#include <numbers>
#include <string>

namespace evocase::snake {

// Units throughout are m, kg, s and rad, and z is up.

/// The time between two commands to the servos.
inline constexpr double control_step = 0.0135;
/// Hinges have hard stops at plus and minus this angle.
inline constexpr double joint_limit = std::numbers::pi / 2;
/// Every robot starts straight along y = 0, facing +x, with the tip of its head at this x.
inline constexpr double start_of_head = 2.0;
inline constexpr std::size_t max_modules = 24;
inline constexpr std::size_t max_links = max_modules + 1;

/// A yaw hinge turns about its links' z axis, and a pitch hinge about their y axis.
enum class Axis : std::uint8_t { yaw, pitch };

/// A chain of modules, each with one hinge in its middle. The defaults are the robot of Moreno,
/// Faina and Stoy.
///
/// The rigid bodies are *links*, which are uniform boxes from hinge to hinge. Link 0 is the head,
/// and it and the tail are half a module each. Joint i joins links i and i + 1, and its angle is
/// the right-handed rotation of link i relative to link i + 1.
struct Robot {
    std::size_t modules = 8;
    double module_length = 0.25;
    /// The side of the square cross-section.
    double module_width = 0.1;
    double module_mass = 0.14;
    /// The most that a servo can exert, in N m.
    double torque = 2.5;
    /// A servo asks for this speed, in rad/s, for each radian between its angle and its target.
    double servo_gain = 8;
    /// The most that a servo asks for, in rad/s.
    double servo_speed = 2 * std::numbers::pi;
    /// Coulomb friction on the floor and on steps.
    double friction = 1;
    /// Coulomb friction between two links.
    double link_friction = 1;
    /// The hinge axes from the head back, `y` for yaw and `p` for pitch, repeated as needed.
    std::string axes = "yp";
    /// Whether links that share no hinge collide.
    bool self_collision = true;

    std::size_t joints() const { return modules; }
    std::size_t links() const { return modules + 1; }
    std::size_t middle_link() const { return modules / 2; }
    double length() const { return rounded(static_cast<double>(modules) * module_length); }

    Axis axis(std::size_t joint) const {
        return axes[joint % axes.size()] == 'y' ? Axis::yaw : Axis::pitch;
    }

    double link_length(std::size_t link) const { return share(link) * module_length; }
    double link_mass(std::size_t link) const { return share(link) * module_mass; }

    /// The x of a link's centre at an unperturbed start.
    double start_of_link(std::size_t link) const {
        const double front = link == 0 ? 0 : static_cast<double>(link) - 0.5;
        return start_of_head - rounded((front + share(link) / 2) * module_length);
    }

    void validate() const {
        require_between("Robot", "modules", 2, max_modules, modules);
        require_between("Robot", "module_length", 0.1, 1, module_length);
        require_between("Robot", "module_width", 0.04, 0.4, module_width);
        // Any stubbier, and the two neighbours of a link could touch each other.
        require(module_width <= 0.667 * module_length, "Robot", "module_width",
                "at most two thirds of module_length", module_width);
        require_between("Robot", "module_mass", 0.02, 5, module_mass);
        require_between("Robot", "torque", 0, 50, torque);
        require_between("Robot", "servo_gain", 0, 50, servo_gain);
        require_between("Robot", "servo_speed", 0, 12, servo_speed);
        require_between("Robot", "friction", 0, 2, friction);
        require_between("Robot", "link_friction", 0, 2, link_friction);
        require(!axes.empty() && axes.find_first_not_of("yp") == std::string::npos, "Robot", "axes",
                "a pattern of y (yaw) and p (pitch)", fmt::format("\"{}\"", axes));
    }

    bool operator==(const Robot&) const = default;

    void serialize(auto& io) {
        io(modules, module_length, module_width, module_mass, torque, servo_gain, servo_speed,
           friction, link_friction, axes, self_collision);
    }

private:
    double share(std::size_t link) const { return link == 0 || link == modules ? 0.5 : 1; }
};

}  // namespace evocase::snake
