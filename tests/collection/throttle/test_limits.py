import pytest
from django.test import RequestFactory
from django.utils import timezone

from collection.throttle.limits import Limit, address_of
from collection.throttle.models import Attempt

LIMIT = Limit("guess", most=2, minutes=5)


def test_each_guesser_gets_so_many_tries_until_they_expire(db):
    assert [LIMIT.allow("ann") for _ in range(3)] == [True, True, False]
    assert LIMIT.allow("ben")
    Attempt.objects.update(expires=timezone.now())
    assert LIMIT.allow("ann")


def test_a_right_guess_does_not_wipe_out_the_wrong_ones(db):
    LIMIT.allow("ann")
    LIMIT.allow("ann")
    LIMIT.forgive("ann")
    assert [LIMIT.allow("ann") for _ in range(2)] == [True, False]


@pytest.mark.parametrize(
    ("address", "counted"),
    [("192.0.2.7", "192.0.2.7"), ("::ffff:192.0.2.7", "192.0.2.7"), ("2001:db8::1:2:3:4", "2001:db8::/64")],
)
def test_one_ipv6_network_counts_as_one_address(address, counted):
    assert address_of(RequestFactory().get("/", REMOTE_ADDR=address)) == counted
