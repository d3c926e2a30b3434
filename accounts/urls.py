"""The account pages that we serve in allauth's place. They come before its own."""

from django.urls import path, re_path
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView

from accounts.addresses import views
from accounts.sanctions import ban_part

mail_news = never_cache(TemplateView.as_view(template_name="account/mail_news.html"))

urlpatterns = [
    path("email/", views.change_address, name="account_email"),
    path("ban/", ban_part, name="ban"),
    path("mail/", mail_news, name="mail_news"),
    path("confirm-email/", views.await_confirmation, name="account_email_verification_sent"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        views.ConfirmAddress.as_view(),
        name="account_confirm_email",
    ),
    path("password/reset/done/", views.reset_asked_for, name="account_reset_password_done"),
]
