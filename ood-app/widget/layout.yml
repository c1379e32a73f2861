---
# An example for /etc/ood/config/ondemand.d/. A layout replaces OnDemand's own, so this one lists
# the usual widgets again. If the site has a layout already, add "usage" to one of its columns.
dashboard_layout:
  rows:
    - columns:
        - width: 12
          widgets:
            - recently_used_apps
    - columns:
        - width: 8
          widgets:
            - pinned_apps
            - motd
        - width: 4
          widgets:
            - usage
            # Where OnDemand is set up for XDMoD, it also shows these:
            # - xdmod_widget_job_efficiency
            # - xdmod_widget_jobs
