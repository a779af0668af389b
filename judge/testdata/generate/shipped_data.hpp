// How far a package's shipped data stands in for what its generators.yaml describes.
#pragma once

#include "testdata/generate.hpp"
#include "testdata/generate/data_store.hpp"
#include "testdata/plan/plan.hpp"

namespace judge {

/// All that judging needs of the case is shipped.
bool is_shipped_whole(const DataStore& store, const PlannedCase& planned);

/// There are secret cases, and nothing was ever generated here.
bool ships_secret_data(const DataStore& store);

/// Nothing was ever generated here, and nothing needs to be.
bool ships_everything(const GenerationPlan& plan, const DataStore& store);

/// The package ships secret data that its plan describes, and the faults leave no stale case.
bool can_do_without(const std::vector<DataFault>& faults, const GenerationPlan& plan,
                    const DataStore& store);

}  // namespace judge
