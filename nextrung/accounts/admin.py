from allauth.mfa import admin as mfa
from allauth.socialaccount import admin as social
from django.contrib import admin

# These pages would show people's secrets, and offer settings that nothing reads.
admin.site.unregister([mfa.Authenticator, social.SocialAccount, social.SocialApp, social.SocialToken])
