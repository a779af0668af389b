// An endless supply of fresh inputs, mostly small ones, in an order that the seed alone decides.
#pragma once

#include <mutex>

#include "shapes/shape.hpp"
#include "testdata/generate/generators.hpp"

namespace judge {

/// One input that has yet to be made.
struct InputTicket {
  /// Its place in the supply.
  std::size_t number = 0;
  std::size_t family = 0;
  /// Greater for larger inputs; from 1.
  std::int64_t size = 1;
  /// For the family's generator. They hold the seed.
  std::vector<std::string> arguments;
};

/// Inputs of one kind and rough size.
struct InputFamily {
  /// What generators.yaml, or else the user, calls its generator.
  std::string generator;
  /// The size and arguments of its nth input.
  std::function<InputTicket(std::size_t n, std::uint32_t seed)> describe;
  std::function<Fd(const std::vector<std::string>& arguments)> make;
  /// Asked once, when its turn might come. Nothing leaves it out, with all that follow it.
  std::function<std::optional<Bytes>()> typical_size = [] { return Bytes{}; };
};

/// These list the smallest family first. Their arguments must outlive the families.
std::vector<InputFamily> families_of(const shape::Shape& shape, const std::string& generator,
                                     std::optional<std::int64_t> max_size);
std::vector<InputFamily> families_of(Generators& generators, const GenerationPlan& plan,
                                     const Problem& problem);
/// The arguments, seeds included, of the suite's cases that are not held to a small size.
/// Those of the families, which are the likeliest to be slow, come first.
std::vector<std::vector<std::string>> full_size_arguments(const shape::Shape& shape,
                                                          std::uint64_t seed);
/// As generators.yaml would have it.
std::string command_line(const std::string& generator, const std::vector<std::string>& arguments);
/// A program that takes a seed as its only argument.
InputFamily family_of(Generators& generators, const fs::path& program);

/// How soon, and how often, the larger families get their turn.
struct SizeSchedule {
  /// Each family waits for this many more of the smallest inputs than the one before it.
  std::size_t wait = 0;
  /// An input counts as one more run for every so many bytes that it has.
  Bytes bytes_per_run;
};

/// Any number of threads may use a supply at once.
class InputSupply {
 public:
  /// The first family gets half of the work, and the rest share the other half.
  InputSupply(std::vector<InputFamily> families, std::uint64_t seed, SizeSchedule schedule);

  InputTicket next();
  /// A sealed in-memory file. Throws Error if the generator fails.
  Fd make(const InputTicket& ticket) const {
    return families_[ticket.family].make(ticket.arguments);
  }
  /// The generator and its arguments, as an entry of generators.yaml.
  std::string command_of(const InputTicket& ticket) const;
  /// Begins again from the smallest, with other inputs than before.
  void start_over();
  /// Hands out no more of this size or above, the very smallest excepted.
  void stay_below(std::int64_t size);

 private:
  std::size_t neediest_family();

  std::vector<InputFamily> families_;
  std::uint64_t seed_;
  SizeSchedule schedule_;
  std::mutex mutex_;
  /// By family, for those that have been measured: the work in one input, and how many were drawn.
  std::vector<std::uint64_t> costs_;
  std::vector<std::size_t> drawn_;
  std::size_t usable_;
  std::size_t issued_ = 0;
  std::int64_t ceiling_ = INT64_MAX;
};

}  // namespace judge
