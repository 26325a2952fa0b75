from spieltisch.core.step_list import CHUNK, no_steps


def test_it_reads_as_a_list_and_its_copies_go_their_own_ways():
    steps, plain = no_steps(), []
    for number in range(3 * CHUNK):
        twin = steps.copy()
        twin.append("other")
        assert twin.since(0) == [*plain, "other"]
        steps.append(str(number))
        plain.append(str(number))
        assert len(steps) == len(plain)
        assert all(steps.since(start) == plain[start:] for start in range(4 * CHUNK))
