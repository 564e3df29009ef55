from django.urls import include, path

from games.workshop.views import balance, designs, front, scenarios

app_name = "workshop"

of_a_scenario = [
    path("forces", scenarios.forces, name="forces"),
    path("places", scenarios.places, name="places"),
    path("file", scenarios.edit_file, name="file"),
    path("download", scenarios.download, name="download"),
    path("play", scenarios.play, name="play"),
    path("copy", scenarios.copy, name="copy"),
    path("delete", scenarios.delete, name="delete"),
    path("balance", balance.balance, name="balance"),
]

urlpatterns = [
    path("workshop", front.front, name="front"),
    path("workshop/jets.csv", front.export_designs, {"kind": "jet"}, name="export_jets"),
    path("workshop/import/jets", front.import_designs, {"kind": "jet"}, name="import_jets"),
    path("workshop/import/scenario", front.import_scenario, name="import_scenario"),
    path("workshop/copy/scenario", scenarios.copy_shipped, name="copy_shipped"),
    path("workshop/copy/<slug:kind>", designs.copy, name="copy_design"),
    path("workshop/from/<slug:ruleset>", scenarios.from_setup, name="from_setup"),
    path("workshop/designs/<int:design_id>", designs.design, name="design"),
    path("scenarios/<slug:scenario_id>", scenarios.scenario, name="scenario"),
    path("scenarios/<slug:scenario_id>/", include(of_a_scenario)),
]
