#pragma once

#include <evocase/core/search.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace evocase {

/// Where a study that is not to be resumed keeps its runs: nowhere. See CheckpointFolder.
struct NoStore {
    struct Writer {
        void operator()(const auto&... /*values*/) const {}
    };
    struct Reader : Writer {};

    bool load(const std::string& /*name*/, const auto& /*run*/) const { return false; }
    void save(const std::string& /*name*/, const auto& /*run*/) const {}
    void save_if_due(const auto& /*save_all*/) const {}
};

/// Any search over these candidates and tests behind one type, so that a study can mix them.
template <class Candidate, class Test, class Store = NoStore>
class AnySearch {
public:
    virtual ~AnySearch() = default;
    virtual std::optional<Request<Candidate, Test>> ask(const Limits& limits) = 0;
    virtual bool tell(std::span<const Outcome> outcomes) = 0;
    virtual Generation<Candidate, Test> generation() const = 0;
    virtual void transfer(typename Store::Writer& writer) = 0;
    virtual void transfer(typename Store::Reader& reader) = 0;

    template <Searcher S>
    static std::unique_ptr<AnySearch> wrap(S search) {
        struct Wrapped final : AnySearch {
            explicit Wrapped(S wrapped) : search{std::move(wrapped)} {}
            std::optional<Request<Candidate, Test>> ask(const Limits& limits) override {
                return search.ask(limits);
            }
            bool tell(std::span<const Outcome> outcomes) override { return search.tell(outcomes); }
            Generation<Candidate, Test> generation() const override { return search.generation(); }
            void transfer(typename Store::Writer& writer) override { writer(search); }
            void transfer(typename Store::Reader& reader) override { reader(search); }
            S search;
        };
        return std::make_unique<Wrapped>(std::move(search));
    }
};

}  // namespace evocase
