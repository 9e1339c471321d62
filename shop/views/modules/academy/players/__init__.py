"""What the tables mean for players: the playable hub, the simulator and pacing."""

from django.urls import path

from shop.views.modules.academy.players import hub, pacing, simulator, targets

urlpatterns = [
    path("hub/", hub.hub_page, name="hub"),
    path("hub/move/", hub.move, name="hub_move"),
    path("simulator/", simulator.simulator_page, name="simulator"),
    path("simulator/run/", simulator.stream, name="simulator_run"),
    path("simulator/outcome.csv", simulator.download, name="simulator_csv"),
    path("pacing/", pacing.pacing_page, name="pacing"),
    path("pacing/targets/", targets.targets_panel, name="targets_panel"),
    path("pacing/apply/", pacing.apply_costs, name="apply_costs"),
]
