#define BOOST_TEST_MODULE evocase
#include <boost/test/unit_test.hpp>
