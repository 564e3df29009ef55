from django.urls import path

from games.notices import views

app_name = "notices"
urlpatterns = [
    path("unsubscribe/<str:signed>", views.unsubscribe, name="unsubscribe"),
    path("settings/mail-notice", views.dismiss, name="dismiss"),
]
