"""Where groups are accounts, Slurm says who is in them and who leads them."""

from harness.figures import assert_has
from harness.sacct import job
from harness.saved_cluster import LAB_CLUSTER, account, ago, associations, coordinators, load, member
from harness.wire import assert_problem

TREE = [account("bio"), account("genes", "bio"), account("stars"), member("bin", "genes"), member("nobody", "root")]


def load_site(site):
    site.load(
        [job(n, NCPUS=n, Cluster="c", Account=of, Group=of) for n, of in ((1, "bio"), (2, "genes"), (4, "stars"))]
    )
    load(site, associations(*TREE), coordinators(bio="daemon", genes="", stars=""), at=ago(days=1))


def test_the_labs_coordinator_leads_her_account_and_those_under_it(site):
    site.run("import", "cluster", *LAB_CLUSTER)
    site.configure(access={"proxy": "nobody"})
    service = site.serve()
    ana, bruno = (service.json("me", "nobody", headers=[f"X-Forwarded-User: {user}"]) for user in ("ana", "bruno"))
    assert_has(ana, leads=["bio", "genomics", "proteins"], groups=["bio", "genomics"])
    assert_has(bruno, leads=[], groups=["genomics", "proteins"])


def test_the_account_tree_gives_sub_groups_and_members(site):
    load_site(site)
    service = site.serve()
    assert service.json("usage", "daemon", group="bio", by="user")["total"]["cpu_hours"] == 1 + 2
    assert service.json("usage", "daemon", user="bin")["total"]["cpu_hours"] == 0
    assert service.json("usage", "bin", group="genes")["total"]["cpu_hours"] == 2
    assert service.json("usage", "nobody", group="root")["total"]["cpu_hours"] == 0
    assert_problem(service.get("usage", "daemon", group="stars"), 403)


def test_a_coordinator_who_is_removed_leads_nothing_and_the_dates_are_kept(site, postgres):
    load_site(site)
    load(site, coordinators(bio="", genes="", stars=""))
    assert_problem(site.serve().get("jobs", "daemon", group="bio"), 403)
    assert (
        postgres.sql("SELECT login, valid_to - valid_from FROM slurm_coordinator", database=site.database)
        == "daemon|1 day"
    )


def test_a_unix_group_is_not_the_account_of_the_same_name(site):
    site.configure(site={"groups": "unix"})
    load_site(site)
    assert_has(site.serve().json("me", "daemon"), leads=[], groups=[])
    assert site.total(group="bio")["cpu_hours"] == 1
